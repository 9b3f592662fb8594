// The animspec program does the work that needs a process of its own, for itself and for the library.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "platform/files.hpp"

namespace animspec {

/// Names the program, for code that runs in another one. Call it before any other thread uses this file.
void use_program(const Path& file);

/// By default, the one that is running.
const Path& program_file();

/// Where the program lies. An absolute link to it, as /proc/self/exe is, is followed.
Path program_folder();

/// Starts the program afresh, which is safe among threads. Its standard streams are /dev/null, and the
/// descriptors in `kept` stay open under their own numbers. Returns its id, or -1 with the cause in `errno`.
pid_t spawn_program(std::vector<std::string> arguments, const std::vector<int>& kept);

/// Waits for a child to end, and returns its wait status: 0 if other code took it first.
int wait_for_child(pid_t child);

}  // namespace animspec
