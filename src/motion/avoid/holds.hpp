// How firmly the end of a limb must stay where it is while the rest gives way: from 0 for free to 1.
#pragma once

#include "motion/program.hpp"

namespace animspec {

/// The target that places a limb, or null.
const Target* target_of(const Program& program, const Limb& limb);

/// A hand stays on what it touches and, unless it `may_part`, with the other hand.
double hold_of_hand(const Program& program, const Limb& arm, Moment moment, bool may_part);

double hold_of_foot(const Program& program, const Leg& leg, const PoseView& pose);

}  // namespace animspec
