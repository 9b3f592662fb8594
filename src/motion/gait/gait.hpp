#pragma once

#include "motion/gait/footwork.hpp"

namespace animspec {

/// A walk or run that is worked out from a few numbers, bound to a body.
struct Gait {
    FootstepPlan plan;
    std::optional<double> step_height;
    double weight = 0;  ///< These two run from -1 to 1.
    double energy = 0;
    /// One straight cycle never leaves its place, so targets keep to the character. Any travel is added last.
    bool is_made_in_place = false;
    bool travels_by_default = false;

    /// The plan's ground, with any stairs as the ramp through their middles.
    Ground ramp() const;

    /// The course at a frame, with how far it has climbed.
    Place place_at(int frame) const;
};

/// Poses all but the legs, in place and at the height of standing.
void pose_trunk(const Gait& gait, Clip& clip);

/// For each frame, how far the pelvis rises over level ground. `hips` are for each leg and frame, on the
/// course.
std::vector<double> rise_of_pelvis(const Gait& gait, const std::vector<std::vector<Vec3>>& hips);

}  // namespace animspec
