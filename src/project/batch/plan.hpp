#pragma once

#include <vector>

#include "project/batch/target.hpp"

namespace animspec::batch {

/// The running program. Its digest is part of the key, so that another build of it trusts nothing.
constexpr const char* kCompilerFile = "/proc/self/exe";

/// The reason for a rebuild, when an input is no longer as it was used.
std::string change_in_words(const FileVersion& used, const std::optional<Digest>& found);

/// Every target of the project, each `UpToDate`, `OtherAsset`, `WouldBuild` with its reason, or `Failed`
/// for its cached warnings. Throws a `Failure` if `only_specs` names a file that is not in the project.
std::vector<Target> plan_build(const Project& project, const BuildOptions& options, const Cache& cache,
                               FileTable& files);

}  // namespace animspec::batch
