#pragma once

#include "anim/skeleton.hpp"

namespace animspec {

/// How far from its joint, in world space, a bone's skin is taken to be.
constexpr double kSkinDistanceM = 0.1;

struct PoseError {
    double distance_m = 0;
    BoneIndex bone = kNoBone;  ///< `kNoBone` when the poses agree exactly.
};

/// The farthest that the joint, or any point `kSkinDistanceM` from it in `wanted`, lies from its place.
double bone_error(const WorldTransform& wanted, const WorldTransform& found);

/// The largest `bone_error` of two poses of one skeleton.
PoseError pose_error(const Skeleton& skeleton, const Pose& wanted, const Pose& found);

}  // namespace animspec
