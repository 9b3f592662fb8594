#pragma once

#include "body/body.hpp"

namespace animspec {

/// The points that a level foot pivots on, from its ankle, in world space at rest.
struct FootPivots {
    Vec3 heel = Vec3::Zero();
    Vec3 ball = Vec3::Zero();
    Vec3 toe_tip = Vec3::Zero();
    double half_width = 0;
};

/// From a sole at rest. `toe` may be `kNoBone`.
FootPivots pivots_of(const Body& body, const Sole& sole, const Vec3& ankle, BoneIndex toe);

/// A positive turn about it lifts the heel.
Vec3 pitch_axis_of(const FootPivots& pivots, const CharacterSpace& space);

/// What rolling does to a level foot.
struct RolledFoot {
    Vec3 ankle_shift = Vec3::Zero();
    Quat foot_turn = Quat::Identity();
    Quat toe_turn = Quat::Identity();
};

/// A negative `roll` lifts the toes about the heel. A positive one lifts the heel: about the ball up to 45
/// degrees, then about the toe's tip. A positive `bank` stands the foot on its left edge.
RolledFoot roll_foot(const FootPivots& pivots, const CharacterSpace& space, double roll, double bank);

}  // namespace animspec
