#pragma once

#include <string>

#include "animspec/python/evaluate.hpp"

namespace animspec::python {

/// Runs one spec in the started interpreter, which is unfit for another afterwards, and returns the
/// message for the parent. On a crash or SIGALRM, the traceback goes to the file `crash_dump`.
std::string run_spec(const Source& source, const Limits& limits, int crash_dump);

}  // namespace animspec::python
