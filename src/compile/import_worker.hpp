#pragma once

#include <optional>

namespace animspec {

/// Where the command line is that of an import worker, converts its FBX or BVH file and returns the exit
/// status. A program that loads such files must call this first in `main`, since it is its own worker.
std::optional<int> run_import_worker(int argc, char** argv);

}  // namespace animspec
