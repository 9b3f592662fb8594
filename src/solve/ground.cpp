#include "animspec/solve/ground.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {

double Ground::height_at(const Vec3& point) const {
    const double plane = level + gradient.dot(horizontal(point));
    if (stair_rise == 0) return plane;
    // A point on a riser, give or take rounding, is on the tread in front of it.
    return plane + stair_rise * std::floor(point.dot(stairs_direction) / stair_run + 1e-6);
}

Quat Ground::tilt() const {
    return turn_between(CharacterSpace::up(), CharacterSpace::up() - gradient);
}

double SoleShape::clearance(const Vec3& ankle, const Quat& turn, const Ground& ground) const {
    const auto height = [&](const Vec3& offset) {
        const Vec3 point = ankle + turn * offset;
        return point.y() - ground.height_at(point);
    };
    return std::min({height(heel), height(ball), height(toe_tip)}) - rest_gap;
}

SoleShape sole_shape(const Rig& rig, const Leg& leg) {
    const Sole& sole = leg.sole;
    return {sole.heel - leg.ankle, sole.ball - leg.ankle, sole.toe_tip - leg.ankle,
            sole.ball.y() - rig.ground};
}

}  // namespace animspec
