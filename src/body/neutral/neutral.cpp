#include "body/neutral/neutral.hpp"

#include <cmath>

#include "anim/kinematics.hpp"

namespace animspec::anatomy {
namespace {

constexpr double kStandingArmLean = radians(10);

/// Less than float32 can store, so that a rig that already stands keeps its rest pose to the bit.
constexpr double kNegligibleTurn = 1e-6;

LimbFrame hanging_frame(const Rig& rig, const ArmFrames& arm) {
    return limb_frame(rig.space, rig.space.to_world({arm.outward * std::sin(kStandingArmLean), 0,
                                                     -std::cos(kStandingArmLean)}));
}

void hang_arm(const Rig& rig, Side side, const ArmFrames& arm, PoseEditor& editor) {
    const auto turn_from_rest = [&](Part part, const Quat& turn) {
        const BoneIndex bone = rig.bone(part, side);
        if (bone == kNoBone) return;
        const Quat wanted = turn * rig.rest.world[bone].rotation;
        if (angle_between(wanted, editor.world(bone).rotation) > kNegligibleTurn)
            editor.set_world_rotation(bone, wanted);
    };
    const LimbFrame hanging = hanging_frame(rig, arm);
    const Vec3& elbow_hinge = arm.elbow_is_bent ? arm.lower.hinge : arm.upper.hinge;
    turn_from_rest(Part::UpperArm, turn_between(arm.upper.along, elbow_hinge, hanging.along, hanging.hinge));
    turn_from_rest(Part::LowerArm,
                   turn_between(arm.lower.along, arm.lower.hinge, hanging.along, hanging.hinge));
    turn_from_rest(Part::Hand,
                   turn_between(arm.hand_along, arm.palm, hanging.along, -arm.outward * hanging.hinge));
}

void carry_arm_axes(Rig& rig, BoneIndex upper_arm, const ArmFrames& arm) {
    for (BoneIndex bone = upper_arm; bone < rig.skeleton().subtree_end(upper_arm); ++bone) {
        const Quat turn = rig.standing.world[bone].rotation * rig.rest.world[bone].rotation.conjugate();
        const TurnAxes& rest = rig.rest.axes[bone];
        rig.standing.axes[bone] = {turn * rest.pitch, turn * rest.yaw, turn * rest.roll};
    }
    rig.standing.axes[upper_arm] = hanging_frame(rig, arm).axes();
}

}  // namespace

void set_neutral_poses(Rig& rig) {
    const Skeleton& skeleton = rig.skeleton();
    const std::pair<Side, ArmFrames> arms[] = {{Side::Left, arm_frames(rig, Side::Left)},
                                               {Side::Right, arm_frames(rig, Side::Right)}};
    rig.rest = {skeleton.rest_pose(), skeleton.rest_world(), rest_axes(rig, arms[0].second, arms[1].second)};
    rig.standing = rig.rest;
    PoseEditor editor(skeleton, rig.standing.pose);
    for (const auto& [side, arm] : arms) {
        if (rig.bone(Part::UpperArm, side) != kNoBone) hang_arm(rig, side, arm, editor);
    }
    rig.standing.world = world_pose(skeleton, rig.standing.pose);
    for (const auto& [side, arm] : arms) {
        const BoneIndex upper_arm = rig.bone(Part::UpperArm, side);
        if (upper_arm != kNoBone) carry_arm_axes(rig, upper_arm, arm);
    }
}

}  // namespace animspec::anatomy
