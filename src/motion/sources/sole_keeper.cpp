#include "motion/sources/sole_keeper.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "solve/offsets.hpp"

namespace animspec {
namespace {

/// A source whose soles go deeper than this swims, hangs or climbs down. Less is the error of a capture.
constexpr double kMeantDepth = 0.12;
constexpr double kLiftSettleSeconds = 0.08;
constexpr double kNegligibleDepth = 1e-5;

double lowest_of(const SolePoints& sole) {
    return std::min({sole.points[0].y(), sole.points[1].y(), sole.points[2].y()});
}

/// For hips at 0.95 m.
double foot_length(const Body& body) {
    return (body.legs[0].sole.toe_tip - body.legs[0].sole.heel).norm() / body.scale();
}

/// The height of a sole's lowest point, were the foot only `share` as long.
double lowest_if_shorter(const Body& body, const Leg& leg, const PoseView& pose, double share) {
    SolePoints sole = sole_points(body, leg, pose);
    if (leg.end == kNoBone) return lowest_of(sole);
    const Vec3 below_ankle =
        leg.tip(pose) + turn_from_rest(pose, leg.end) * Vec3(0, body.ground - leg.ankle.y(), 0);
    return std::lerp(below_ankle.y(), lowest_of(sole), share);
}

double lowest_sole(const Body& body, const Pose& pose, double share_of_length) {
    const PoseView view(body.skeleton(), pose);
    double lowest = lowest_if_shorter(body, body.legs[0], view, share_of_length);
    for (std::size_t leg = 1; leg < body.legs.size(); ++leg)
        lowest = std::min(lowest, lowest_if_shorter(body, body.legs[leg], view, share_of_length));
    return lowest;
}

double value_along(const std::vector<double>& values, double along) {
    const double place = std::clamp(along, 0.0, 1.0) * static_cast<double>(values.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), values.size() - 2);
    return std::lerp(values[before], values[before + 1], place - static_cast<double>(before));
}

/// Turns a foot about its ankle, by the least that brings its lowest point up to `floor`.
void tilt_foot(const Body& body, const Leg& leg, double floor, PoseEditor& pose) {
    const SolePoints sole = sole_points(body, leg, pose);
    if (lowest_of(sole) > floor - kNegligibleDepth * body.scale()) return;
    const Vec3 ankle = leg.tip(pose);
    const Vec3 axis =
        turn_from_rest(pose, leg.end) *
        direction_or((leg.sole.toe_tip - leg.sole.heel).cross(CharacterSpace::up()), body.space.right());
    const auto lowest_at = [&](double angle) {
        const Quat turn = turn_about(axis, angle);
        return lowest_of(sole.placed(turn, ankle - turn * ankle));
    };
    // No further than level, where heel and ball are as low as each other.
    const Vec3 along = sole.points[1] - sole.points[0];
    double clear = std::atan2(-along.y(), axis.cross(along).y());
    // Under a body that lies on its face or back, level is a long way round.
    const double sureness = smoothstep((radians(130) - std::abs(clear)) / radians(40));
    double sunk = 0;
    for (int i = 0; i < 14; ++i) {
        const double middle = (sunk + clear) / 2;
        (lowest_at(middle) >= floor ? clear : sunk) = middle;
    }
    pose.turn(leg.end, turn_about(axis, sureness * clear));
}

}  // namespace

SoleKeeper::SoleKeeper(const Body& source, const Body& target, int last, double seconds, bool loops,
                       const std::function<Sample(int)>& sample)
    : target_(target) {
    const double share =
        foot_length(target) > foot_length(source) ? foot_length(source) / foot_length(target) : 1;
    std::vector<double> depths;
    std::vector<double> lows;
    for (int i = 0; i <= last; ++i) {
        const Sample poses = sample(i);
        depths.push_back(std::max(source.ground - lowest_sole(source, poses.source, 1), 0.0) /
                         source.scale());
        lows.push_back(lowest_sole(target, poses.target, share));
    }
    const bool means_to = *std::max_element(depths.begin(), depths.end()) > kMeantDepth;
    std::vector<double> needs;
    for (int i = 0; i <= last; ++i) {
        floors_.push_back(target.ground - (means_to ? depths[i] * target.scale() : 0));
        const double need = floors_[i] - lows[i];
        needs.push_back(need > kNegligibleDepth * target.scale() ? need : 0);
    }
    if (loops) {
        needs.front() = std::max(needs.front(), needs.back());
        needs.pop_back();
    }
    lifts_ = least_offsets_above(needs, {}, {kLiftSettleSeconds / seconds, loops});
    if (loops) lifts_.push_back(lifts_.front());
}

void SoleKeeper::raise_hips(double along, Pose& pose) const {
    const double lift = value_along(lifts_, along);
    if (lift != 0) PoseEditor(target_.skeleton(), pose).move(target_.pelvis, lift * CharacterSpace::up());
}

void SoleKeeper::tilt_feet(double along, Pose& pose) const {
    PoseEditor editor(target_.skeleton(), pose);
    for (const Leg& leg : target_.legs) {
        if (leg.end != kNoBone) tilt_foot(target_, leg, value_along(floors_, along), editor);
    }
}

}  // namespace animspec
