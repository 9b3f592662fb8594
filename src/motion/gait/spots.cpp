// Where the feet are put down.
#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/gait/plan.hpp"
#include "solve/series.hpp"

namespace animspec {
namespace {

constexpr double kNever = std::numeric_limits<float>::max();

/// A foot lands when its leg's own clock passes a whole number, and lifts a stance later.
void add_swings(const FootstepPlan& plan, const Bout& bout, std::size_t leg, std::vector<Stance>& stances) {
    const auto clock = [&](int k) {
        // The first sample's phase is not the bout's own, so it is taken from the next.
        const Beat& beat = plan.beats[std::max(k, bout.first + 1)];
        const double early = k == bout.first ? beat.cadence / plan.request.fps : 0;
        return beat.phase - early - plan.walker.landing(beat.mix, leg);
    };
    const auto lift_clock = [&](int k) { return clock(k) - plan.beats[k].stance; };
    const auto time_of = [&](const auto& read, double value, int& k) {
        while (k <= bout.last && read(k) < value) ++k;
        return k > bout.last ? kNever : k - (read(k) - value) / (read(k) - read(k - 1));
    };
    int k = bout.first + 1;
    for (auto cycle = static_cast<long>(std::floor(lift_clock(bout.first))) + 1;; ++cycle) {
        const double lifts = time_of(lift_clock, static_cast<double>(cycle), k);
        const double lands = time_of(clock, static_cast<double>(cycle + 1), k);
        if (lands == kNever) return;
        stances.back().lifts = lifts;
        stances.push_back({lands, kNever});
    }
}

class SpotChooser {
public:
    SpotChooser(const FootstepPlan& plan, std::size_t leg)
        : plan_(plan),
          body_(plan.body()),
          leg_(body_.legs[leg]),
          aside_((leg_.ankle - body_.standing_point()).dot(body_.space.right())) {}

    void rest_on(double sample, Stance& stance) const {
        stance.passed = sample;
        stance.spot = plan_.carrying(sample);
    }

    void pass_over(Stance& stance) const {
        const Beat& midway = plan_.beat_near((stance.lands + stance.lifts) / 2);
        const double from = value_between(plan_.progress, stance.lands);
        const double to = value_between(plan_.progress, stance.lifts);
        stance.passed = to > from ? place_of_value(plan_.progress, std::lerp(from, to, share_ahead(midway)))
                                  : stance.lands;
        const Beat& beat = plan_.beat_near(stance.passed);
        const double outward = aside_ < 0 ? -1 : 1;
        // In a turn one foot opens and the other closes up to it, so that the toes never meet.
        const double toe_out = plan_.walker.is_biped() ? std::abs(beat.turn_rate) / beat.cadence / 4 : 0;
        const Vec3 against_lean =
            plan_.walker.is_biped() ? Vec3(-plan_.walker.leg * beat.lean) : Vec3::Zero();
        stance.spot =
            plan_.carrying(stance.passed) * about(body_.standing_point(), {against_lean, beat.hips_turn}) *
            about(horizontal(leg_.ankle),
                  {outward * (gap_in(beat) / 2 - std::abs(aside_)) * body_.space.right(),
                   -outward * toe_out * std::max(1 - beat.stride().norm() / plan_.walker.leg, 0.0)});
    }

    /// The move that puts a foot wholly on a tread or, if it is too long, clear of the riser above. Of two
    /// treads it takes the nearer to `habit`, so that steps stay even.
    Vec3 onto_a_tread(const Place& spot, const Vec3& habit) const {
        const Ground& stairs = plan_.request.ground;
        const Vec3 uphill = stairs.stair_rise > 0 ? stairs.stairs_direction : Vec3(-stairs.stairs_direction);
        const double heel = spot.apply(leg_.sole.heel).dot(uphill);
        const double toe = spot.apply(leg_.sole.toe_tip).dot(uphill);
        const double tread = std::floor(((heel + toe) / 2 + habit.dot(uphill) / 2) / stairs.stair_run);
        const double room = std::min(0.07 * plan_.walker.leg, stairs.stair_run / 5);
        const double least = tread * stairs.stair_run + room / 4 - std::min(heel, toe);
        const double most = (tread + 1) * stairs.stair_run - room - std::max(heel, toe);
        return std::min(std::max(0.0, least), most) * uphill;
    }

private:
    /// A foot that rolls off its ball reaches further behind than ahead.
    double share_ahead(const Beat& beat) const {
        if (leg_.end == kNoBone || plan_.request.ground.stair_rise != 0) return 0.5;
        const double forward =
            std::clamp(beat.stride().dot(body_.space.forward) / plan_.walker.leg, -0.5, 1.0);
        return 0.5 -
               forward * (plan_.walker.is_upright ? std::lerp(0.1, 0.2, running_share(beat.mix)) : 0.03);
    }

    /// Between this foot and its twin. People walk on a narrower track than they stand on. Going sideways
    /// they widen it, until the feet either never meet or pass one before the other.
    double gap_in(const Beat& beat) const {
        const double standing = 2 * std::abs(aside_);
        const Vec3 stride = beat.stride();
        const double sideways = std::abs(stride.dot(body_.space.right()));
        const double onward = std::abs(stride.dot(body_.space.forward));
        const double foot = (leg_.sole.toe_tip - leg_.sole.heel).norm() + 0.1 * plan_.walker.leg;
        const double closing = sideways * std::min(0.5, foot / std::max(onward, 1e-9));
        const double clear = 2 * leg_.sole.half_width + 0.04 * plan_.walker.leg;
        if (!plan_.walker.is_upright) return std::max(standing, std::min(clear, standing) + closing);
        const double hips = 2 * std::abs((body_.skeleton().rest_position(leg_.upper) - body_.standing_point())
                                             .dot(body_.space.right()));
        const double narrowing = smoothstep((onward - 2 * sideways) / plan_.walker.leg);
        const double widest = std::max(0.9 * std::min(standing, hips), clear);
        const double narrowest = std::min(std::max(0.7 * hips, clear), standing);
        return std::lerp(std::max(standing, widest + closing), narrowest + closing, narrowing);
    }

    const FootstepPlan& plan_;
    const Body& body_;
    const Leg& leg_;
    double aside_;  ///< From the middle of the body, to the right.
};

std::vector<Stance> stances_of(const FootstepPlan& plan, std::size_t leg) {
    const SpotChooser chooser(plan, leg);
    std::vector<Stance> stances{{-kNever, kNever}};
    chooser.rest_on(0, stances.front());
    for (const Bout& bout : plan.bouts) {
        const std::size_t first = stances.size();
        add_swings(plan, bout, leg, stances);
        if (stances.size() == first) continue;
        for (std::size_t i = first; i + 1 < stances.size(); ++i) chooser.pass_over(stances[i]);
        chooser.rest_on(bout.last, stances.back());
    }
    return stances;
}

void fit_to_stairs(FootstepPlan& plan, std::size_t leg) {
    const SpotChooser chooser(plan, leg);
    std::vector<Vec3> moves;
    for (Stance& stance : plan.stances[leg]) {
        moves.push_back(chooser.onto_a_tread(stance.spot, moves.empty() ? Vec3::Zero() : moves.back()));
        stance.spot.shift += moves.back();
    }
    for (int k = 0; k < plan.course.size(); ++k) {
        const std::size_t index = plan.stance_at(leg, k);
        const bool swings = k > plan.stances[leg][index].lifts;
        plan.beats[k].shift += plan.course.places[k].turn().conjugate() * moves[index + (swings ? 1 : 0)] /
                               static_cast<double>(plan.stances.size());
    }
}

}  // namespace

void choose_spots(FootstepPlan& plan) {
    for (std::size_t leg = 0; leg < plan.body().legs.size(); ++leg)
        plan.stances.push_back(stances_of(plan, leg));
    if (plan.request.ground.stair_rise == 0) return;
    for (std::size_t leg = 0; leg < plan.stances.size(); ++leg) fit_to_stairs(plan, leg);
}

}  // namespace animspec
