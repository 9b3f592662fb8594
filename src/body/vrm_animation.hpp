#pragma once

#include <map>
#include <string>

#include "anim/skeleton.hpp"
#include "body/role.hpp"

namespace animspec {

/// The nodes of a VRM Animation. They are not turned at rest, and each bone's index is its node's.
struct VrmAnimationNodes {
    Skeleton skeleton;
    std::map<Role, BoneIndex> roles;
    std::map<std::string, BoneIndex> expressions;  ///< Each has its weight as its X.
    BoneIndex gaze = kNoBone;                      ///< Its +Z is the line of sight, as the head has it.
    Vec3 eyes = Vec3::Zero();                      ///< From the head.
};

}  // namespace animspec
