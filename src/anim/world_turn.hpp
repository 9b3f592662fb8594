#pragma once

#include "anim/kinematics.hpp"

namespace animspec {

/// How far a bone has turned in world space since `reference`. `kNoBone`, the world itself, never turns.
inline Quat turn_since(const WorldPose& reference, const PoseView& pose, BoneIndex bone) {
    if (bone == kNoBone) return Quat::Identity();
    return pose.world(bone).rotation * reference[bone].rotation.conjugate();
}

inline Quat turn_from_rest(const PoseView& pose, BoneIndex bone) {
    return turn_since(pose.skeleton().rest_world(), pose, bone);
}

}  // namespace animspec
