#pragma once

#include "motion/binder.hpp"

namespace animspec {

/// A chain, from a preset or from the spec, whose bones have been found.
struct ChainPlan {
    ChainSpec spec;                     ///< With its target's and pole's names filled in.
    std::vector<BoneIndex> bones;       ///< Empty if some are missing.
    std::optional<Interval> range_deg;  ///< Of a preset's hinge.
    bool is_leg = false;
};

/// The spec's own chains, and those of its presets and hints that they do not replace.
std::vector<ChainPlan> plan_chains(Binder& binder);

/// The same for aims.
std::vector<AimSpec> plan_aims(Binder& binder);

}  // namespace animspec
