// How high the hips are carried. A walker vaults over a leg whose knee bends as people's do, and a runner
// bounces on it.
#include <algorithm>
#include <cmath>

#include "motion/gait/gait.hpp"
#include "motion/gait/strides.hpp"
#include "solve/offsets.hpp"

namespace animspec {
namespace {

double bounce_of_run(const Walker& walker, const Beat& beat) {
    // A cycle that is far too long for its legs would leap.
    const double step_seconds = std::min(0.5 / beat.cadence, 1.5 * walker.unit_seconds());
    return beat.activity * running_share(beat.mix) *
           bounce(step_seconds, std::min(2 * beat.stance, 1.0), 2 * beat.phase - std::floor(2 * beat.phase));
}

double bob_of_creature(const Gait& gait, const Beat& beat) {
    const Walker& walker = gait.plan.walker;
    const double effort = std::min(beat.stance * beat.stride().norm() / (1.2 * walker.leg), 1.0);
    const double running = running_share(beat.mix);
    const auto wave = [&beat](double beats) {
        return std::cos(2 * kPi * beats * (beat.phase - beat.stance / 2));
    };
    const double bob = std::lerp(0.035 * effort, -0.035, running) * effort *
                       (1 + 0.2 * gait.weight + 0.2 * gait.energy) * (walker.is_biped() ? 1 : 0.5);
    const double sink = 0.05 * running + 0.025 * std::max(gait.weight, 0.0);
    return beat.activity * walker.body->hip_height / 0.95 *
           (bob * std::lerp(wave(2), wave(1), galloping_share(beat.mix)) - sink);
}

/// What the legs that are down ask of the pelvis's rise at one frame.
struct Asked {
    double weighted = 0;
    double weight = 0;
    double most = 1e9;
};

void ask_of_leg(const Gait& gait, std::size_t index, const std::vector<Vec3>& hips,
                std::vector<Asked>& asked) {
    const FootstepPlan& plan = gait.plan;
    const Leg& leg = plan.body().legs[index];
    const Footwork footwork(plan, index);
    const PoseView rest(plan.body().skeleton(), plan.body().standing.pose);
    const std::optional<TwoBones> bones =
        leg.lower == kNoBone ? std::nullopt : std::optional(leg.in_world(rest));
    const double reach = leg.reach(rest);
    const double standing_span = (leg.ankle - rest.position(leg.upper)).norm();
    for (int frame = 0; frame < std::ssize(asked); ++frame) {
        const double sample = frame + plan.course.margin;
        const std::size_t stance = plan.stance_at(index, sample);
        if (sample > plan.stances[index][stance].lifts) continue;
        const Beat& beat = plan.beat_at_frame(frame);
        const double share = footwork.share_of_stance(stance, sample);
        const Vec3 ankle = footwork.standing(stance, sample).ankle;
        const double running = running_share(beat.mix);
        const double onward =
            smoothstep(beat.stride().dot(plan.body().space.forward) / (1.3 * plan.walker.leg));
        const double knee = std::lerp(radians(16), standing_knee(running, share), std::max(onward, running)) +
                            radians(8) * std::max(gait.weight, -0.4);
        const double span =
            bones ? std::lerp(standing_span, bones->span_at(std::max(knee, bones->flexion())), beat.activity)
                  : standing_span;
        // A walker's trailing leg has handed the weight on, and follows its heel.
        const double weight = std::lerp(1 - smoothstep((share - 0.72) / 0.2), 1, running) + 0.01;
        asked[frame].weighted -= weight * drop_for_span(hips[frame], ankle, span);
        asked[frame].weight += weight;

        const double longest = std::lerp(std::max(standing_span, kStraightestStep * reach),
                                         kStraightestStep * reach, beat.activity);
        asked[frame].most = std::min(asked[frame].most, -drop_for_span(hips[frame], ankle, longest));
    }
}

std::vector<double> rise_of_person(const Gait& gait, const std::vector<std::vector<Vec3>>& hips) {
    const FootstepPlan& plan = gait.plan;
    const Course& course = plan.course;
    std::vector<Asked> asked(course.last_frame() + (course.cyclic ? 0 : 1));
    for (std::size_t leg = 0; leg < hips.size(); ++leg) ask_of_leg(gait, leg, hips[leg], asked);
    std::vector<double> rises;
    std::vector<OffsetRule> rules;
    for (const Asked& own : asked) {
        const Beat& beat = plan.beat_at_frame(static_cast<int>(rises.size()));
        rises.push_back(bounce_of_run(plan.walker, beat));
        // A runner's knees set only the mean height, which leaves the flight to gravity.
        const double pull = std::min(own.weight, 1.0) * std::pow(0.12, running_share(beat.mix));
        const double wish = own.weight > 0 ? own.weighted / own.weight - rises.back() : 0;
        rules.push_back({.wish = Vec3(wish, 0, 0), .pull = pull + 1e-4});
    }
    const double settle = 0.11 * plan.walker.unit_seconds() * plan.request.fps;
    const std::vector<Vec3> fitted = least_offsets(rules, {settle, course.cyclic});
    std::vector<double> least_drops;
    for (std::size_t i = 0; i < rises.size(); ++i) {
        rises[i] += fitted[i].x();
        least_drops.push_back(std::max(rises[i] - asked[i].most, 0.0));
    }
    const std::vector<double> drops = least_offsets_above(least_drops, {}, {3 * settle, course.cyclic});
    for (std::size_t i = 0; i < rises.size(); ++i) rises[i] -= drops[i];
    if (course.cyclic) rises.push_back(rises.front());
    return rises;
}

}  // namespace

std::vector<double> rise_of_pelvis(const Gait& gait, const std::vector<std::vector<Vec3>>& hips) {
    const FootstepPlan& plan = gait.plan;
    if (plan.walker.is_upright && plan.request.type != GaitType::Gallop) return rise_of_person(gait, hips);
    std::vector<double> rises;
    for (int frame = 0; frame <= plan.course.last_frame(); ++frame)
        rises.push_back(bob_of_creature(gait, plan.beat_at_frame(frame)));
    return rises;
}

}  // namespace animspec
