#pragma once

#include "animspec/rig/rig.hpp"

namespace animspec {

/// The surface that a character stands on, in world space.
struct Ground {
    double level = 0;              ///< Its height at the origin.
    Vec3 gradient = Vec3::Zero();  ///< Metres of rise for a metre along each axis.
    Vec3 stairs_direction = Vec3::UnitZ();
    double stair_rise = 0;
    double stair_run = 1;

    double height_at(const Vec3& point) const;

    /// The turn that lays a level sole on it.
    Quat tilt() const;
};

/// The points of a sole that can touch the ground first, from the ankle, with the foot turned as at rest.
struct SoleShape {
    Vec3 heel = Vec3::Zero();
    Vec3 ball = Vec3::Zero();
    Vec3 toe_tip = Vec3::Zero();
    /// How far above the rig's ground this sole rests. That height counts as touching.
    double rest_gap = 0;

    /// The height of the sole's lowest point over the ground, for a foot that has turned from rest by `turn`.
    double clearance(const Vec3& ankle, const Quat& turn, const Ground& ground) const;
};

SoleShape sole_shape(const Rig& rig, const Leg& leg);

/// `vector` without its height.
inline Vec3 horizontal(const Vec3& vector) {
    return {vector.x(), 0, vector.z()};
}

/// How far a turn has swung the character to the left.
inline double heading_of(const Quat& turn) {
    return twist_angle(turn, CharacterSpace::up());
}

}  // namespace animspec
