#pragma once

#include "motion/program.hpp"

namespace animspec {

/// What the spec says about its rig: `bone_map` and `conventions.forward`.
RigOverrides bind_overrides(const Spec& spec, const Skeleton& skeleton, Diagnostics& diagnostics);

/// Reports every name that the rig lacks. The result can be baked if there are no errors, and refers to
/// `rig`.
Program bind(const Spec& spec, const Rig& rig, Diagnostics& diagnostics, const ClipLoader& loader = {});

}  // namespace animspec
