// The least and smoothest change that takes a limb round the body over a stretch of a clip.
#pragma once

#include "motion/avoid/posed_limb.hpp"

namespace animspec {

struct Stretch {
    std::vector<PosedLimb> limbs;  ///< The one limb, at each sample.
    /// For each sample, and one past the last: whether the change must follow on from the one before. It
    /// need not at the ends of the clip, or across a snap. Outside the stretch there is none.
    std::vector<bool> follows_on;
    bool is_a_ring = false;  ///< The first follows the last.
    double fps = 30;

    int size() const { return static_cast<int>(limbs.size()); }
};

/// A first guess, which settles on which side of each obstacle the limb passes. The nearest way out changes
/// sides halfway through.
std::vector<Change> choose_way_round(const Stretch& stretch);

/// The same for one moment. With no path to find through the others, a far coarser search will do.
Change easiest_swing(const PosedLimb& posed);

/// The nearest best changes to a guess.
std::vector<Change> refine_detour(const Stretch& stretch, std::vector<Change> changes);

/// A pose in which an arm or a leg is clear, as near as can be to the one given.
Pose cleared_pose(const Avoider& avoider, Pose pose);

}  // namespace animspec
