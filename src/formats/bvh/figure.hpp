// The person in a capture: which joints are which, and what their positions say in any one pose.
#pragma once

#include <array>
#include <optional>

#include "formats/bvh/capture.hpp"

namespace animspec::bvh {

struct FigureLimb {
    BoneIndex upper = kNoBone;
    BoneIndex lower = kNoBone;
    BoneIndex end = kNoBone;  ///< A limb without one ends at `lower_tail`.
    BoneIndex toe = kNoBone;
    Vec3 lower_tail = Vec3::Zero();

    /// The wrist or ankle.
    Vec3 tip(const WorldPose& world) const {
        return end != kNoBone ? world[end].position : world[lower].point_to_world(lower_tail);
    }
    Vec3 upper_line(const WorldPose& world) const { return world[lower].position - world[upper].position; }
    Vec3 lower_line(const WorldPose& world) const { return tip(world) - world[lower].position; }

    /// The axis that the joint is bent about, times the sine of the bend.
    Vec3 bend(const WorldPose& world) const {
        return upper_line(world).normalized().cross(lower_line(world).normalized());
    }
};

struct Figure {
    BoneIndex pelvis = kNoBone;    ///< Carries all the rest.
    BoneIndex chest = kNoBone;     ///< Carries the arms, or else is `top`.
    BoneIndex top = kNoBone;       ///< The head, or the nearest to it that there is.
    std::vector<FigureLimb> legs;  ///< Left and right.
    std::vector<FigureLimb> arms;  ///< Left and right, or none.

    double leg_length(const WorldPose& world) const {
        return legs[0].upper_line(world).norm() + legs[0].lower_line(world).norm();
    }

    /// Unit directions. The lines of the hips and shoulders point to the figure's left.
    Vec3 trunk(const WorldPose& world) const;
    Vec3 feet_to_top(const WorldPose& world) const;
    Vec3 hip_line(const WorldPose& world) const;
    Vec3 shoulder_line(const WorldPose& world) const;

    /// The axis of a knee or elbow: its bend's where that is clear, and else the usual one. Longer is surer.
    Vec3 hinge(const WorldPose& world, const FigureLimb& limb) const;

    /// Whether a person could stand so, along whichever axis.
    bool is_standing_pose(const WorldPose& world) const;
};

/// What a capture shows.
struct Subject {
    std::optional<Figure> figure;
    bool zero_pose_is_sound = true;  ///< If not, the rest pose has to come from the motion.
};

Subject find_subject(const Capture& capture);

/// The nearest of the six directions along an axis.
Vec3 nearest_axis(const Vec3& vector);

/// Brings one of those to +Y. A camera's space, where Y is down, keeps its right-hand side.
Quat turn_to_y_up(const Vec3& up);

/// The six, from the likeliest to be up.
std::array<Vec3, 6> axis_directions();

}  // namespace animspec::bvh
