#pragma once

#include "motion/gait/footwork.hpp"
#include "motion/ground/foot.hpp"

namespace animspec {

/// What every gait has, with steps or without.
struct Journey {
    Course course;
    Ground ground;
    double weight = 0;  ///< These two run from -1 to 1.
    double energy = 0;
    /// One straight cycle never leaves its place, so targets keep to the character. Any travel is added last.
    bool is_made_in_place = false;
    bool travels_by_default = false;

    /// The ground, with any stairs as the ramp through their middles.
    Ground ramp() const;

    /// The course at a frame, with how far it has climbed.
    Place place_at(int frame) const;
};

/// A walk or run that is worked out from a few numbers, bound to a body.
struct Gait : Journey {
    FootstepPlan plan;
    std::optional<double> step_height;
};

/// Poses all but the legs, in place and at the height of standing.
void pose_trunk(const Gait& gait, Clip& clip);

/// Adds what an animal's back, neck, tail and wings do at one frame.
void pose_animal(const Gait& gait, PoseEditor& pose, int frame);

/// Turns each shoulder blade some way after its foot. `feet` are on the course.
void swing_blades(const Gait& gait, const Feet& feet, Clip& clip);

/// For each frame, how far the pelvis rises over level ground. `hips` are for each leg and frame, on the
/// course.
std::vector<double> rise_of_pelvis(const Gait& gait, const std::vector<std::vector<Vec3>>& hips);

}  // namespace animspec
