// A second hand on a prop that the first one steers.
#pragma once

#include <deque>

#include "motion/touch/hand_keys.hpp"
#include "motion/touch/rehearsal.hpp"

namespace animspec {

struct Helping {
    HandKeys* hand = nullptr;
    TargetKey grab;
    Placement placed;  ///< The hand, at that key.
    const HandKeys* leader = nullptr;
};

/// Has the hand ride on its leader between its grab and its release. It comes and goes by its own way, so
/// that takes a key just inside each end, which `added` keeps.
void go_along(const Helping& helping, const Skeleton& skeleton, Rehearsal& rehearsal,
              std::deque<TargetKeySpec>& added);

}  // namespace animspec
