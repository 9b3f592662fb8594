#pragma once

#include <functional>
#include <vector>

#include "project/batch/folders.hpp"
#include "project/batch/target.hpp"

namespace animspec::batch {

/// Reads the specs of the targets that are out of date but left to another run, to learn their claims and,
/// under `--overwrite`, their inputs.
void survey_unselected(const Project& project, const BuildOptions& options, std::vector<Target>& targets);

/// Never called by two threads at once.
struct ProductionObserver {
    std::function<void(const Target&)> made;
    script::PrintSink printed;
};

/// Compiles targets on threads, from the files as they are now. Each ends `Built`, with its outputs held in
/// `staging`, or `OtherAsset` or `Failed`.
void produce(const Project& project, const BuildOptions& options, const ProductionObserver& observer,
             Staging& staging, const std::vector<Target*>& targets);

}  // namespace animspec::batch
