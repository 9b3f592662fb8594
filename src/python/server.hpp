// The processes behind an `Evaluator`. A server starts the interpreter and forks a lane for each socket.
// A lane runs no Python itself: it forks a worker for each task, watches it, and sends the report back.
// None of them has threads, so each may fork at any time.
#pragma once

#include <sys/types.h>

#include <vector>

#include "animspec/base/descriptor.hpp"

namespace animspec::python {

/// Returns the server's id, once it has let go of the caller's other descriptors. It ends when the far
/// end of every socket is shut, or when the caller dies. Throws a `Failure` if there can be no process.
pid_t start_server(std::vector<Descriptor> sockets);

}  // namespace animspec::python
