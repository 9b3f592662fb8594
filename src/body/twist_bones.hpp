// Bones that spread a limb's twist along it, so that the skin at a wrist or shoulder does not wring.
#pragma once

#include "anim/kinematics.hpp"

namespace animspec {

struct TwistBone {
    BoneIndex bone = kNoBone;
    /// The twist is that of `driver` against `base`: a hand against its forearm, a thigh against the hips.
    BoneIndex driver = kNoBone;
    BoneIndex base = kNoBone;
    Vec3 axis = Vec3::UnitY();       ///< In the world, at rest.
    double share = 0;                ///< Negative for a bone that its driver carries, and which holds back.
    std::vector<BoneIndex> unmoved;  ///< Children that do not turn with it.
};

/// The turn about its axis that a pose asks of a twist bone.
double twist_share(const TwistBone& twist, const PoseView& pose);

void turn_twist_bone(const TwistBone& twist, double angle, PoseEditor& pose);

}  // namespace animspec
