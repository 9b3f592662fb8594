// How far each joint can turn.
#pragma once

#include <string_view>
#include <vector>

#include "anim/kinematics.hpp"
#include "solve/angles.hpp"

namespace animspec {

struct Body;

/// The turn of a bone that has a role against the nearest such bone above it. Its angles are a swing (pitch
/// and roll) and a twist (yaw) from a pose that is the same on every rig, so no pose in range is a singular
/// one.
struct JointRange {
    enum class Kind {
        Ball,   ///< It swings within an ellipse, and then twists.
        Pivot,  ///< It twists, and then swings within an ellipse.
        Hinge,  ///< It pitches, and then has some play sideways and in twist.
    };

    BoneIndex bone = kNoBone;
    BoneIndex base = kNoBone;
    std::string_view name;  ///< "neck", for the head too.
    Kind kind = Kind::Ball;
    AngleLimits limits;
    /// The joint before it in a spine, neck or forearm, among `Body::ranges`. They have one range between
    /// them.
    int shares_with = -1;
    Vec3 shared_axes = Vec3::Zero();  ///< 1 for each angle that adds up.

    /// On either side of the local rotations from `base` to `bone`, these give the turn about X, Y and Z.
    Quat before = Quat::Identity();
    Quat after = Quat::Identity();
    double roll_sign = 1;

    Vec3 angles_in(const PoseView& pose) const;

    /// The bone's local rotation at which the joint has these angles.
    Quat rotation_for(const Vec3& angles, const PoseView& pose) const;

    /// `angles`, brought into what is left of the range when the joints before it have `used` some.
    Vec3 within(const Vec3& angles, const Vec3& used = Vec3::Zero()) const;
};

/// Parents first. A creature has them for its spine, neck, eyes and jaw, and the tops of its legs.
std::vector<JointRange> find_ranges(const Body& body);

/// Null for a bone that may turn any way.
const JointRange* range_of(const Body& body, BoneIndex bone);

/// How much of a joint's range the joints before it have taken.
Vec3 range_used(const Body& body, const JointRange& joint, const PoseView& pose);

/// The angle by which a joint is out of its range, or 0.
double beyond_range(const Body& body, const JointRange& joint, const PoseView& pose);

/// How far its bone can turn from `pose` about each of `axes` alone, which are in its parent's space.
AngleLimits range_about(const Body& body, const JointRange& joint, Pose pose, const TurnAxes& axes);

}  // namespace animspec
