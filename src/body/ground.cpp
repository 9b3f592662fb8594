#include "body/ground.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"

namespace animspec {

double Ground::height_at(const Vec3& point) const {
    const double plane = level + (gradient.x() * point.x() + gradient.z() * point.z());
    if (stair_rise == 0) return plane;
    // A point on a riser, give or take rounding, is on the tread in front of it.
    return plane + stair_rise * std::floor(point.dot(stairs_direction) / stair_run + 1e-6);
}

Quat Ground::tilt() const {
    return turn_between(CharacterSpace::up(), CharacterSpace::up() - gradient);
}

double Ground::clearance(const SolePoints& sole) const {
    const auto height = [this](const Vec3& point) { return point.y() - height_at(point); };
    return std::min({height(sole.points[0]), height(sole.points[1]), height(sole.points[2])});
}

Vec3 Ground::slip(const SolePoints& from, const SolePoints& to, const Vec3& expected) const {
    std::array<double, 3> heights{};
    for (std::size_t i = 0; i < 3; ++i)
        heights[i] =
            from.points[i].y() - height_at(from.points[i]) + to.points[i].y() - height_at(to.points[i]);
    const double bearing =
        *std::min_element(heights.begin(), heights.end()) + 0.01 * (from.points[2] - from.points[0]).norm();
    std::optional<Vec3> best;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 move = horizontal(to.points[i] - from.points[i]);
        if (heights[i] <= bearing && (!best || (move - expected).norm() < (*best - expected).norm()))
            best = move;
    }
    return best.value_or(expected);
}

SolePoints SolePoints::placed(const Quat& turn, const Vec3& shift) const {
    return {{turn * points[0] + shift, turn * points[1] + shift, turn * points[2] + shift}};
}

SolePoints sole_points(const Body& body, const Leg& leg) {
    const Vec3 gap = (leg.sole.ball.y() - body.ground) * CharacterSpace::up();
    return {{leg.sole.heel - gap, leg.sole.ball - gap, leg.sole.toe_tip - gap}};
}

SolePoints sole_points(const Body& body, const Leg& leg, const PoseView& pose) {
    SolePoints sole = sole_points(body, leg);
    if (leg.end == kNoBone) return sole.placed(Quat::Identity(), leg.tip(pose) - leg.ankle);
    for (std::size_t i = 0; i < 3; ++i) {
        const BoneIndex bone = i > 0 && leg.toe != kNoBone ? leg.toe : leg.end;
        sole.points[i] = pose.position(bone) +
                         turn_from_rest(pose, bone) * (sole.points[i] - body.skeleton().rest_position(bone));
    }
    return sole;
}

SoleTracks sole_tracks(const Body& body, const Clip& clip, const std::vector<Moment>& moments) {
    SoleTracks soles(body.legs.size(), std::vector<SolePoints>(moments.size()));
    PoseView pose(body.skeleton(), clip);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        for (std::size_t leg = 0; leg < soles.size(); ++leg)
            soles[leg][i] = sole_points(body, body.legs[leg], pose);
    }
    return soles;
}

Vec3 shared_part(const std::vector<Vec3>& moves) {
    Vec3 sum = Vec3::Zero();
    for (const Vec3& move : moves) sum += horizontal(move);
    const Vec3 direction = direction_or(sum, Vec3::Zero());
    double least = sum.norm();
    for (const Vec3& move : moves) least = std::min(least, move.dot(direction));
    return std::max(least, 0.0) * direction;
}

Vec3 common_pace(const std::vector<Stride>& strides, double shortest) {
    std::vector<Vec3> travels;
    Stride all;
    for (const Stride& stride : strides) {
        travels.push_back(stride.travel);
        all = {all.travel + stride.travel, all.frames + stride.frames};
    }
    return shared_part(travels).norm() > shortest ? Vec3(all.travel / all.frames) : Vec3::Zero();
}

}  // namespace animspec
