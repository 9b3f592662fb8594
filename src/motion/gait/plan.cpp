#include "motion/gait/plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "solve/series.hpp"

namespace animspec {
namespace {

/// People get ready for a change before it comes. In units of the legs' time, of which a step takes two.
constexpr double kForesight = 1.2;

template <class Value>
void blur(FootstepPlan& plan, Value Beat::*member) {
    const std::vector<Value> smooth = blurred(collect<Value>(plan.beats, member),
                                              kForesight * plan.walker.unit_seconds() * plan.request.fps);
    for (std::size_t k = 0; k < smooth.size(); ++k) plan.beats[k].*member = smooth[k];
}

void read_speeds(FootstepPlan& plan) {
    const Course& course = plan.course;
    const double turning_radius = 0.3 * plan.walker.leg;
    plan.progress.push_back(0);
    for (int k = 0; k < course.size(); ++k) {
        const int before = std::max(k - 1, 0);
        const int after = std::min(k + 1, course.size() - 1);
        const double rate = course.rests[k] ? 0 : plan.request.fps / (after - before);
        const Place& from = course.places[before];
        const Place& here = course.places[k];
        plan.beats.push_back(
            {.velocity = here.turn().conjugate() * (course.places[after].shift - from.shift) * rate,
             .turn_rate = (course.places[after].heading - from.heading) * rate});
        if (k > 0)
            plan.progress.push_back(plan.progress.back() + (here.shift - from.shift).norm() +
                                    turning_radius * std::abs(here.heading - from.heading));
    }
}

void choose_gaits(FootstepPlan& plan) {
    const Walker& walker = plan.walker;
    for (Beat& beat : plan.beats) {
        GaitType type = plan.request.type;
        if (type == GaitType::Auto) type = walker.gait_for(beat.velocity.norm());
        if (plan.request.changes_speed && beat.velocity.norm() < walker.usual_speed(GaitType::Walk))
            type = GaitType::Walk;
        beat.mix = pure_gait(type);
    }
    blur(plan, &Beat::mix);
    for (Beat& beat : plan.beats) beat.hips_turn = walker.hips_turn(beat.mix, beat.velocity);
    blur(plan, &Beat::hips_turn);
}

/// The rest of the balance is kept by where the feet push.
void lean_into_changes(FootstepPlan& plan) {
    constexpr double kShareLeant = 0.6;
    constexpr double kFurthestLean = radians(16);
    for (int k = 1; k + 1 < plan.course.size(); ++k) {
        Beat& beat = plan.beats[k];
        const Vec3 acceleration =
            (plan.beats[k + 1].velocity - plan.beats[k - 1].velocity) * plan.request.fps / 2 +
            beat.turn_rate * CharacterSpace::up().cross(beat.velocity);
        beat.lean = direction_or(acceleration, Vec3::Zero()) * kFurthestLean *
                    std::tanh(kShareLeant * acceleration.norm() / kGravity / kFurthestLean);
    }
    blur(plan, &Beat::lean);
}

}  // namespace

const Beat& FootstepPlan::beat_near(double sample) const {
    return beats[std::lround(std::clamp(sample, 0.0, course.size() - 1.0))];
}

std::size_t FootstepPlan::stance_at(std::size_t leg, double sample) const {
    // Feet often land just on a frame, and rounding must not make the two steps of a cycle unlike.
    constexpr double kRounding = 1e-4;
    const auto has_begun = [sample](const Stance& stance) { return stance.lands <= sample + kRounding; };
    return std::ranges::partition_point(stances[leg], has_begun) - stances[leg].begin() - 1;
}

FootstepPlan plan_footsteps(const Walker& walker, const Course& course, const PlanRequest& request) {
    constexpr double kMargin = 12;
    constexpr double kMostMarginFrames = 1e5;
    FootstepPlan plan{walker, request,
                      with_margins(course, std::clamp(kMargin * walker.unit_seconds() * request.fps, 4.0,
                                                      kMostMarginFrames))};
    read_speeds(plan);
    choose_gaits(plan);
    lean_into_changes(plan);
    set_rhythm(plan);
    choose_spots(plan);
    blur(plan, &Beat::shift);
    return plan;
}

}  // namespace animspec
