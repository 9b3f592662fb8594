#pragma once

#include <string>

#include "script/task.hpp"

namespace animspec::script {

/// Runs one spec in the started interpreter, which is unfit for another afterwards, and returns the
/// message for the parent. On a crash or SIGALRM, the traceback goes to `files.crash_dump`.
std::string run_spec(const Task& task, const WorkerFiles& files);

}  // namespace animspec::script
