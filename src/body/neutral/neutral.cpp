#include "body/neutral/neutral.hpp"

#include <cmath>

#include "anim/kinematics.hpp"
#include "body/hand_shapes.hpp"

namespace animspec::anatomy {
namespace {

constexpr double kStandingArmLean = radians(10);

/// Less than float32 can store, so that a rig that already stands keeps its rest pose to the bit.
constexpr double kNegligibleTurn = 1e-6;

LimbFrame hanging_frame(const Body& body, const ArmFrames& arm) {
    return limb_frame(body.space, body.space.to_world({arm.outward * std::sin(kStandingArmLean), 0,
                                                       -std::cos(kStandingArmLean)}));
}

void hang_arm(const Body& body, Side side, const ArmFrames& arm, PoseEditor& editor) {
    const auto turn_from_rest = [&](Part part, const Quat& turn) {
        const BoneIndex bone = body.bone(part, side);
        if (bone == kNoBone) return;
        const Quat wanted = turn * body.rest.world[bone].rotation;
        if (angle_between(wanted, editor.world(bone).rotation) > kNegligibleTurn)
            editor.set_world_rotation(bone, wanted);
    };
    const LimbFrame hanging = hanging_frame(body, arm);
    const Vec3& elbow_hinge = arm.elbow_is_bent ? arm.lower.hinge : arm.upper.hinge;
    turn_from_rest(Part::UpperArm, turn_between(arm.upper.along, elbow_hinge, hanging.along, hanging.hinge));
    turn_from_rest(Part::LowerArm,
                   turn_between(arm.lower.along, arm.lower.hinge, hanging.along, hanging.hinge));
    turn_from_rest(Part::Hand,
                   turn_between(arm.hand_along, arm.palm, hanging.along, -arm.outward * hanging.hinge));
}

void carry_arm_axes(Body& body, BoneIndex upper_arm, const ArmFrames& arm) {
    for (BoneIndex bone = upper_arm; bone < body.skeleton().subtree_end(upper_arm); ++bone) {
        const Quat turn = body.standing.world[bone].rotation * body.rest.world[bone].rotation.conjugate();
        const TurnAxes& rest = body.rest.axes[bone];
        body.standing.axes[bone] = {turn * rest.pitch, turn * rest.yaw, turn * rest.roll};
    }
    body.standing.axes[upper_arm] = hanging_frame(body, arm).axes();
}

}  // namespace

void set_neutral_poses(Body& body) {
    const Skeleton& skeleton = body.skeleton();
    const std::pair<Side, ArmFrames> arms[] = {{Side::Left, arm_frames(body, Side::Left)},
                                               {Side::Right, arm_frames(body, Side::Right)}};
    body.rest = {skeleton.rest_pose(), skeleton.rest_world(),
                 rest_axes(body, arms[0].second, arms[1].second)};
    body.standing = body.rest;
    PoseEditor editor(skeleton, body.standing.pose);
    for (const auto& [side, arm] : arms) {
        if (body.bone(Part::UpperArm, side) != kNoBone) hang_arm(body, side, arm, editor);
        for (const auto& [bone, rotation] : shaped_fingers(body, side, HandShape::Relaxed))
            editor.set_local_rotation(bone, rotation);
    }
    body.standing.world = world_pose(skeleton, body.standing.pose);
    for (const auto& [side, arm] : arms) {
        const BoneIndex upper_arm = body.bone(Part::UpperArm, side);
        if (upper_arm != kNoBone) carry_arm_axes(body, upper_arm, arm);
    }
}

}  // namespace animspec::anatomy
