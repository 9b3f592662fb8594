#pragma once

#include "script/task.hpp"

namespace animspec::script {

/// Makes what Python opens, lists, imports and asks about visible to `log_reads_to`. Call it once, before
/// `os` is imported. Throws `pybind11::error_already_set`.
void prepare_read_tracking();

/// From now on, writes a record to `file` just before each path outside the standard library is first used.
void log_reads_to(int file, Tracking tracking);

}  // namespace animspec::script
