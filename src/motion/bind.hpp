#pragma once

#include "motion/program.hpp"
#include "motion/source.hpp"
#include "solve/rigid.hpp"

namespace animspec {

/// What the spec says about its rig: `bone_map`, `anatomy` and `conventions.forward`.
RigOverrides bind_overrides(const Spec& spec, const Skeleton& skeleton, Diagnostics& diagnostics);

/// Reports every name that the rig lacks. The result can be baked if there are no errors, and refers to
/// `body`. Only sources need `loader`, a ragdoll `simulator`, and a prop's file `load_prop`.
Program bind(const Spec& spec, const Body& body, Diagnostics& diagnostics, const ClipLoader& loader = {},
             const Simulator& simulator = {}, const PropLoader& load_prop = {});

}  // namespace animspec
