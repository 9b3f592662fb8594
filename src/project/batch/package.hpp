// From sound compilations to the files of a target. Packaging throws a `Failure`.
#pragma once

#include <vector>

#include "project/batch/folders.hpp"
#include "project/batch/target.hpp"

namespace animspec::batch {

struct Packing {
    Path out;
    CompileOptions options;
    Staging* staging = nullptr;
};

/// Adds the files that `package_clips` would write for one clip to the target's claims.
void claim_files(const Spec& spec, const Path& out, Target& target);

/// A GLB for each clip.
void package_clips(const Compilation& compilation, const Packing& packing, Target& target);

/// One GLB for all. `parts` go with the bundle's specs, one for each.
void package_bundle(const std::vector<Compilation>& parts, const Packing& packing, Target& target);

}  // namespace animspec::batch
