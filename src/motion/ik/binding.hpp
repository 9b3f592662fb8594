// The steps of binding `rig_setup`.
#pragma once

#include "motion/ik/presets.hpp"
#include "motion/ik/targets.hpp"

namespace animspec {

/// A chain's bones, tip and limits. Nothing if its bones cannot be a chain, which is reported.
std::optional<Chain> shape_chain(Binder& binder, const ChainPlan& plan);

/// Gives a chain the foot of its leg, with whatever a foot system changes. Returns that system, if any.
const FootSystemSpec* bind_foot(Binder& binder, const ChainPlan& plan, Chain& chain);

void bind_chains(Binder& binder, TargetTable& targets);
/// Places the keys that touch, grab and release.
void bind_hands(Binder& binder, TargetTable& targets);
void bind_aims(Binder& binder, TargetTable& targets);

/// Sorts the drivers so that each comes after those that it depends on. Reports a cycle.
void order_drivers(Binder& binder);

}  // namespace animspec
