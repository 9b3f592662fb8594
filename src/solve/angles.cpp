#include "solve/angles.hpp"

#include <cmath>

namespace animspec {
namespace {

/// Each angle within half a turn of the middle of its limits.
Vec3 centred(const Vec3& angles, const AngleLimits& limits) {
    const Vec3 middle = (limits.low + limits.high) / 2;
    return middle + (angles - middle).unaryExpr(&wrap_angle);
}

double misfit(const Vec3& angles, const AngleLimits& limits) {
    return (angles - limits.clamp(angles)).squaredNorm() + 1e-3 * angles.squaredNorm();
}

}  // namespace

void AngleLimits::narrow(const AngleLimits& other) {
    low = other.clamp(low);
    high = other.clamp(high);
}

Quat turn_of(const TurnAxes& axes, const Vec3& angles) {
    Quat total = angles.x() == 0 ? Quat::Identity() : turn_about(axes.pitch, angles.x());
    if (angles.y() != 0) total = turn_about(axes.yaw, angles.y()) * total;
    if (angles.z() != 0) total = turn_about(axes.roll, angles.z()) * total;
    return total;
}

Vec3 angles_of(const TurnAxes& axes, const Quat& turn, const AngleLimits& limits) {
    // Pitch leaves its own axis alone, so where that axis ends up tells yaw and roll.
    const Vec3 moved = turn * axes.pitch;
    const Vec3 level = across(moved, axes.roll);
    const double roll = level.norm() < 1e-9 ? 0 : signed_angle(axes.pitch, level, axes.roll);
    const Quat unroll = turn_about(axes.roll, -roll);
    const double yaw = signed_angle(axes.pitch, unroll * moved, axes.yaw);
    const double pitch = twist_angle(turn_about(axes.yaw, -yaw) * unroll * turn, axes.pitch);
    const Vec3 direct = centred({pitch, yaw, roll}, limits);
    const Vec3 over_the_top = centred({pitch + kPi, kPi - yaw, roll + kPi}, limits);
    return misfit(direct, limits) <= misfit(over_the_top, limits) ? direct : over_the_top;
}

TurnAxes operator*(const Quat& turn, const TurnAxes& axes) {
    return {turn * axes.pitch, turn * axes.yaw, turn * axes.roll};
}

TurnAxes axes_around(const Vec3& pitch) {
    const Vec3 yaw = any_perpendicular(pitch);
    return {pitch, yaw, pitch.cross(yaw)};
}

const Vec3& axis_at(const TurnAxes& axes, int index) {
    if (index == 0) return axes.pitch;
    return index == 1 ? axes.yaw : axes.roll;
}

}  // namespace animspec
