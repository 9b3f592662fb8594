#include "motion/gait/walker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace animspec {
namespace {

struct GaitRow {
    GaitType type;
    double usual_speed;
    double top_cadence;
    double longest_stance;  ///< Shares of the cycle. A fast gait shortens its stance to keep it within reach.
    double shortest_stance;
    double step_height;                   ///< For hips at 0.95 m.
    double second_foot;                   ///< When a biped's right foot lands.
    std::array<double, 4> four_landings;  ///< Front left and right, then back.
};

constexpr std::array kGaits{
    GaitRow{GaitType::Walk, 0.42, 0.55, 0.62, 0.55, 0.07, 0.5, {0.25, 0.75, 0, 0.5}},
    GaitRow{GaitType::Trot, 0.85, 0.85, 0.46, 0.3, 0.13, 0.5, {0.5, 1, 0, 0.5}},
    GaitRow{GaitType::Run, 1.15, 0.85, 0.38, 0.18, 0.2, 0.5, {0.5, 1, 0, 0.5}},
    GaitRow{GaitType::Gallop, 1.9, 0.95, 0.35, 0.15, 0.22, 0.25, {0.5, 0.62, 0, 0.12}},
};

/// Slow legs take shorter steps, and no slower ones than this.
constexpr double kSlowestCadence = 0.235;

std::size_t row_of(GaitType type) {
    return std::ranges::find(kGaits, type, &GaitRow::type) - kGaits.begin();
}

double mixed(const GaitMix& mix, const auto& value_of) {
    double sum = 0;
    for (int row = 0; row < mix.size(); ++row) sum += mix[row] * std::invoke(value_of, kGaits[row]);
    return sum;
}

/// A walking person keeps the length of a step in proportion to the cadence. A runner's cadence hardly rises
/// until a sprint.
double cadence_on_two_legs(double speed, double running) {
    return std::lerp(0.405 * std::sqrt(speed), 0.35 + 0.028 * speed * speed, running);
}

/// A stride is 2.3 legs times the Froude number to the power of 0.3.
double cadence_on_more_legs(double speed) {
    return std::pow(speed, 0.4) / 2.3;
}

}  // namespace

GaitMix pure_gait(GaitType type) {
    return GaitMix::Unit(static_cast<int>(row_of(type)));
}

Walker::Walker(const Body& its_body) : body(&its_body), is_upright(is_biped()) {
    const PoseView rest(body->skeleton(), body->skeleton().rest_pose());
    for (const Leg& own : body->legs) {
        const Vec3 sprawl = horizontal(own.tip(rest) - rest.position(own.upper));
        const double reach = own.reach(rest);
        const double height = rest.position(own.upper).y() - own.ankle.y();
        const double level_reach = std::sqrt(std::max(0.94 * reach * reach - 0.8 * height * height, 0.0));
        reaches_.push_back(
            {sprawl, std::max(0.6 * reach + 0.39 * sprawl.norm(), own.sprawls ? level_reach : 0)});
        // A sprawling leg does not swing as a pendulum, and is quick for its length.
        leg += (own.sprawls ? 0.5 : 1) * reach / static_cast<double>(body->legs.size());
        if (!own.folds.empty() ||
            (own.lower != kNoBone && std::abs(own.in_world(rest).flexion()) > radians(50)))
            is_upright = false;
    }
    leg = std::max(leg, 1e-3 * body->hip_height);
}

double Walker::unit_speed() const {
    return std::sqrt(kGravity * leg);
}

double Walker::unit_seconds() const {
    return std::sqrt(leg / kGravity);
}

double Walker::usual_speed(GaitType type) const {
    const GaitRow& row = kGaits[type == GaitType::Auto ? 0 : row_of(type)];
    const double top =
        longest_stride(pure_gait(row.type), body->space.forward) * top_cadence(pure_gait(row.type));
    return std::min(row.usual_speed * unit_speed(), 0.65 * top);
}

GaitType Walker::gait_for(double speed) const {
    const double froude = std::pow(speed / unit_speed(), 2);
    if (froude < 0.5) return GaitType::Walk;
    if (is_biped()) return GaitType::Run;
    return froude < 2.5 || body->legs.size() != 4 ? GaitType::Trot : GaitType::Gallop;
}

double Walker::Reach::longest_stance(const Vec3& direction) const {
    const double room =
        std::sqrt(std::max(furthest * furthest - across(sprawl, direction).squaredNorm(), 0.0));
    return 2 * (room - std::abs(sprawl.dot(direction)));
}

double Walker::longest_stance(const Vec3& direction) const {
    double longest = std::numeric_limits<double>::max();
    for (const Reach& reach : reaches_) longest = std::min(longest, reach.longest_stance(direction));
    return std::max(longest, 0.01 * leg);
}

double Walker::hips_turn(const GaitMix& mix, const Vec3& velocity) const {
    if (!is_upright || velocity.isZero()) return 0;
    const double way = signed_angle(body->space.forward, velocity, CharacterSpace::up());
    const double off_line = std::abs(way) <= radians(100) ? way : wrap_angle(way + kPi);
    const double haste = smoothstep((velocity.norm() / unit_speed() - 0.15) / 0.2);
    const double furthest = radians(std::lerp(42, 56, running_share(mix)));
    return haste * std::clamp(0.75 * off_line, -furthest, furthest);
}

double Walker::longest_stride(const GaitMix& mix, const Vec3& direction) const {
    // A foot that goes sideways stays on its own side, which leaves it less room.
    const double sideways = is_biped() ? std::abs(direction.dot(body->space.right())) : 0;
    return longest_stance(direction) / mixed(mix, &GaitRow::shortest_stance) / (1 + 0.4 * sideways);
}

double Walker::least_cadence(const GaitMix& mix, const Vec3& velocity) const {
    return velocity.norm() / longest_stride(mix, direction_or(velocity, body->space.forward));
}

double Walker::top_cadence(const GaitMix& mix) const {
    return mixed(mix, &GaitRow::top_cadence) / unit_seconds();
}

double Walker::cadence(const GaitMix& mix, const Vec3& velocity) const {
    constexpr double kWidestSideStride = 0.62;
    const double speed = velocity.norm() / unit_speed();
    const double usual =
        (is_biped() ? cadence_on_two_legs(speed, running_share(mix)) : cadence_on_more_legs(speed)) /
        unit_seconds();
    const double sideways = std::abs(velocity.dot(body->space.right())) /
                            (kWidestSideStride * leg * (1 + 2 * running_share(mix)));
    return std::min(
        std::max({usual, sideways, kSlowestCadence / unit_seconds(), 1.15 * least_cadence(mix, velocity)}),
        top_cadence(mix));
}

double Walker::stance(const GaitMix& mix, const Vec3& stride) const {
    const double at_ease =
        std::lerp(0.85, 0.76, running_share(mix)) * longest_stance(direction_or(stride, body->space.forward));
    return std::clamp(at_ease / std::max(stride.norm(), 1e-9), mixed(mix, &GaitRow::shortest_stance),
                      mixed(mix, &GaitRow::longest_stance));
}

double Walker::landing(const GaitMix& mix, std::size_t index) const {
    if (body->legs.size() == 4)
        return mixed(mix, [index](const GaitRow& row) { return row.four_landings[index]; });
    if (is_biped()) return index == 0 ? 0 : mixed(mix, &GaitRow::second_foot);
    // Many legs step in two alternating sets, with a ripple from back to front.
    const std::size_t pair = index / 2;
    return 0.5 * static_cast<double>((index + pair) % 2) - 0.04 * static_cast<double>(pair);
}

double Walker::most_turn() const {
    // One foot opens by this much, and the other closes up to it.
    double most = radians(100);
    for (std::size_t index = 0; index < reaches_.size(); ++index) {
        const Vec3 arm = horizontal(body->legs[index].ankle) - body->standing_point();
        const Vec3 way = direction_or(CharacterSpace::up().cross(arm), body->space.forward);
        if (!is_biped()) most = std::min(most, 0.6 * reaches_[index].longest_stance(way) / arm.norm());
    }
    return std::max(most, radians(5));
}

double Walker::step_height(const GaitMix& mix) const {
    return mixed(mix, &GaitRow::step_height) *
           std::min(std::max(body->scale(), longest_stance(body->space.forward)), 1.2 * leg);
}

int Walker::treads_in_a_step(const Ground& stairs, const GaitMix& mix, const Vec3& velocity) const {
    const double step = velocity.norm() / cadence(mix, velocity) / 2;
    return std::min(static_cast<int>(std::clamp(step / stairs.stair_run + 0.25, 1.0, 100.0)),
                    most_treads(stairs));
}

int Walker::most_treads(const Ground& stairs) const {
    const double by_length =
        longest_stride(pure_gait(GaitType::Walk), body->space.forward) / 2 / stairs.stair_run;
    return static_cast<int>(std::min({tallest_stair() / std::abs(stairs.stair_rise), by_length, 100.0}));
}

}  // namespace animspec
