#include "motion/gait/strides.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "solve/series.hpp"

namespace animspec {
namespace {

constexpr auto kWalkStanceKnee =
    std::to_array<Knot>({{0, 10}, {0.22, 23}, {0.45, 17}, {0.68, 8}, {0.82, 10}, {1, 36}});
constexpr auto kRunStanceKnee = std::to_array<Knot>({{0, 22}, {0.42, 46}, {1, 20}});
constexpr auto kWalkSwingKnee =
    std::to_array<Knot>({{0, 36}, {0.15, 56}, {0.33, 66}, {0.55, 54}, {0.75, 28}, {0.9, 12}, {1, 10}});
/// The share of the way from the knee at landing to its most folded.
constexpr auto kRunSwingFold = std::to_array<Knot>(
    {{0, 0}, {0.14, 0.2}, {0.3, 0.62}, {0.5, 1}, {0.65, 0.78}, {0.8, 0.25}, {0.92, 0}, {1, 0}});
constexpr auto kWalkSwingAnkle = std::to_array<Knot>({{0, -12}, {0.15, -16}, {0.4, -2}, {0.6, 5}, {1, 4}});
constexpr auto kRunSwingAnkle =
    std::to_array<Knot>({{0, -22}, {0.15, -28}, {0.35, -18}, {0.55, -2}, {0.75, 4}, {1, 3}});

/// A step of this many legs' lengths rolls the foot fully.
constexpr double kFullStep = 1.4;

}  // namespace

double standing_knee(double running, double share) {
    return radians(
        std::lerp(curve_through(kWalkStanceKnee, share), curve_through(kRunStanceKnee, share), running));
}

double swinging_knee(double running, double speed, double share) {
    constexpr double kAtLanding = 22;
    const double most_folded = std::clamp(55 + 40 * speed, 70.0, 128.0);
    return radians(std::lerp(curve_through(kWalkSwingKnee, share),
                             std::lerp(kAtLanding, most_folded, curve_through(kRunSwingFold, share)),
                             running));
}

double swinging_ankle(double running, double share) {
    return radians(
        std::lerp(curve_through(kWalkSwingAnkle, share), curve_through(kRunSwingAnkle, share), running));
}

double landing_roll(double running, const Vec3& step, double share) {
    const double onward = std::clamp(step.y() / kFullStep, -1.0, 1.0);
    const double angle = onward > 0 ? -onward * std::lerp(20, 7, running) : -onward * 28;
    return radians(angle) * std::pow(std::max(1 - share / (onward > 0 ? 0.18 : 0.3), 0.0), 2);
}

double heel_rise(double running, const Vec3& step, double share) {
    const double onward = std::clamp(step.y() / kFullStep, 0.0, 1.0);
    const double any_way = std::min(2 * step.norm(), 1.0) * std::lerp(10, 25, running);
    const double push = std::lerp(any_way, std::lerp(48, 56, running), onward);
    const double length = std::lerp(0.48, 0.58, running);
    return radians(push) * std::pow(std::max(1 - (1 - share) / length, 0.0), std::lerp(2.2, 1.8, running));
}

double heel_rise_behind(double behind) {
    return radians(45) * smoothstep((behind - 0.3) / 0.4);
}

double bounce(double step_seconds, double down, double share) {
    const double on_ground = down * step_seconds;
    const double launch = kGravity * (step_seconds - on_ground) / 2;
    const double time = share * step_seconds;
    if (time > on_ground) return (time - on_ground) * (launch - kGravity * (time - on_ground) / 2);
    const double pushed =
        kGravity * step_seconds / 2 * (time - on_ground / kPi * std::sin(kPi * time / on_ground));
    return pushed - launch * time - kGravity * time * time / 2;
}

}  // namespace animspec
