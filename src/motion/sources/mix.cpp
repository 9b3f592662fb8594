// What the kinds of source share as they play.
#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

double lowest_sole(const Stage& stage, const Pose& pose) {
    const PoseView view(stage.rig->skeleton(), pose);
    double lowest = std::numeric_limits<double>::max();
    for (std::size_t leg = 0; leg < stage.legs.size(); ++leg)
        lowest = std::min(
            lowest, Ground{}.clearance(sole_points(*stage.rig, stage.rig->legs[leg], stage.legs[leg], view)));
    return lowest;
}

}  // namespace

Tick within(const Tick& tick, double length, bool repeats) {
    if (repeats && length > 0) {
        const double laps = std::ceil(tick.time / length - 1e-6) - 1;
        return {std::clamp(tick.time - (tick.time == 0 ? 0 : laps) * length, 0.0, length), tick.elapsed,
                tick.moment};
    }
    const double time = std::clamp(tick.time, 0.0, length);
    return {time, time - std::clamp(tick.time - tick.elapsed, 0.0, length), tick.moment};
}

void mix_in(const Stage& stage, SourceFrame& frame, const SourceFrame& other, double share) {
    if (share >= 1) {
        frame = other;
        return;
    }
    const auto hangs_from_the_body = [](const Limb& leg) { return !leg.end_is_detached; };
    const bool has_feet = !stage.legs.empty() && stage.body != kNoBone &&
                          std::all_of(stage.legs.begin(), stage.legs.end(), hangs_from_the_body);
    const double height =
        has_feet ? std::lerp(lowest_sole(stage, frame.pose), lowest_sole(stage, other.pose), share) : 0;
    for (std::size_t bone = 0; bone < frame.pose.size(); ++bone)
        frame.pose[bone] = blend(frame.pose[bone], other.pose[bone], share);
    for (std::size_t i = 0; i < frame.steps.size(); ++i)
        frame.steps[i] += share * (other.steps[i] - frame.steps[i]);
    if (!has_feet) return;
    // Halfway between two bent legs lies a straighter one, which would reach into the ground.
    const double rise = height - lowest_sole(stage, frame.pose);
    PoseEditor(stage.rig->skeleton(), frame.pose).move(stage.body, rise * CharacterSpace::up());
}

}  // namespace animspec
