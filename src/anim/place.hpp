#pragma once

#include "anim/math.hpp"

namespace animspec {

/// A rigid move of a whole character: a turn about the vertical, and then a shift.
struct Place {
    Vec3 shift = Vec3::Zero();
    double heading = 0;  ///< To the left. It counts on past a full turn.

    Quat turn() const { return heading == 0 ? Quat::Identity() : turn_about(Vec3::UnitY(), heading); }
    Vec3 apply(const Vec3& point) const { return turn() * point + shift; }
    Place inverse() const { return {-(turn().conjugate() * shift), -heading}; }
};

/// `step`, taken from where `from` has led.
inline Place operator*(const Place& from, const Place& step) {
    return {from.apply(step.shift), from.heading + step.heading};
}

inline Place blend(const Place& from, const Place& to, double t) {
    return {from.shift + t * (to.shift - from.shift), from.heading + t * (to.heading - from.heading)};
}

inline Place repeated(Place step, unsigned long long times) {
    Place total;
    for (; times > 0; times /= 2) {
        if (times % 2 == 1) total = total * step;
        if (times > 1) step = step * step;
    }
    return total;
}

}  // namespace animspec
