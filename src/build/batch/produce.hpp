#pragma once

#include <vector>

#include "build/batch/folders.hpp"
#include "build/batch/target.hpp"

namespace animspec::batch {

/// Compiles the selected targets that are out of date. Each ends `Built`, with its outputs held in
/// `staging`, or `OtherAsset` or `Failed`. With none, the interpreter is not started.
void produce(const Project& project, const BuildOptions& options, const BuildObserver& observer,
             Staging& staging, std::vector<Target>& targets);

}  // namespace animspec::batch
