#pragma once

#include "anim/math.hpp"

namespace animspec {

/// The right-handed unit axes that +pitch, +yaw and +roll turn about, in world space in a neutral pose.
/// They are at right angles to each other, but as a set may be of either hand.
struct TurnAxes {
    Vec3 pitch = Vec3::UnitX();
    Vec3 yaw = Vec3::UnitY();
    Vec3 roll = Vec3::UnitZ();
};

/// Bounds on pitch, yaw and roll.
struct AngleLimits {
    static constexpr double kNone = 1e9;

    Vec3 low = Vec3::Constant(-kNone);
    Vec3 high = Vec3::Constant(kNone);

    Vec3 clamp(const Vec3& angles) const { return angles.cwiseMax(low).cwiseMin(high); }
    bool bounds(int axis) const { return low[axis] > -kNone; }
    void narrow(const AngleLimits& other);
};

/// Pitch first, then yaw, then roll.
Quat turn_of(const TurnAxes& axes, const Vec3& angles);

/// Of the many angles that give `turn`, those that best fit `limits`, and then the smallest.
Vec3 angles_of(const TurnAxes& axes, const Quat& turn, const AngleLimits& limits = {});

/// The same axes after `turn`.
TurnAxes operator*(const Quat& turn, const TurnAxes& axes);

/// Axes whose pitch axis is the unit `pitch`.
TurnAxes axes_around(const Vec3& pitch);

/// Axis 0, 1 or 2: pitch, yaw or roll.
const Vec3& axis_at(const TurnAxes& axes, int index);

}  // namespace animspec
