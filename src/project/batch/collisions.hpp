#pragma once

#include <vector>

#include "project/batch/target.hpp"

namespace animspec::batch {

/// Fails every selected target that shares an output with another or with the manifest. None wins, so the
/// order of compiling cannot matter.
void fail_collisions(const Path& manifest, std::vector<Target>& targets);

}  // namespace animspec::batch
