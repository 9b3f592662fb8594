// When the steps come. Each bout is fitted with a whole number of them, so that it sets off as a foot lifts
// and ends as one lands.
#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/gait/plan.hpp"

namespace animspec {
namespace {

/// The weight moves off a foot for this share of a cycle before it first lifts.
constexpr double kWeightShift = 0.05;

/// A move that is over sooner than its steps can be is begun earlier, and finished later.
std::vector<Bout> find_bouts(const FootstepPlan& plan) {
    const Course& course = plan.course;
    const int shortest = static_cast<int>(2.6 * plan.walker.unit_seconds() * plan.request.fps);
    const int earliest = course.cyclic || !course.rests.front() ? 0 : course.margin;
    const int latest = course.size() - 1 - (course.cyclic || !course.rests.back() ? 0 : course.margin);
    std::vector<Bout> bouts;
    for (int k = 0; k + 1 < course.size(); ++k) {
        if (course.rests[k] && course.rests[k + 1]) continue;
        const int first = k;
        while (k + 2 < course.size() && !course.rests[k + 1]) ++k;
        const int lacking = std::max(shortest - (k + 1 - first), 0);
        Bout bout{std::max(first - lacking / 3, earliest)};
        bout.last = std::min(std::max(k + 1, bout.first + shortest), latest);
        bout.first = std::max(std::min(bout.first, bout.last - shortest), earliest);
        if (!bouts.empty() && bout.first < bouts.back().last) {
            bouts.back().last = bout.last;
        } else {
            bouts.push_back(bout);
        }
    }
    return bouts;
}

class Drummer {
public:
    explicit Drummer(FootstepPlan& plan)
        : plan_(plan), walker_(plan.walker), course_(plan.course), beats_(plan.beats) {
        if (plan.request.ground.stair_rise != 0) treads_ = treads_in_a_step();
        for (int k = 0; k < course_.size(); ++k) beats_[k].cadence = cadence_at(k);
    }

    void beat_ring() {
        const Bout all{0, course_.size() - 1};
        count_cycles(all);
        const double natural = phase(course_.margin + course_.last_frame()) - phase(course_.margin);
        double cycles = plan_.request.is_one_cycle ? 1 : nearest_count(natural, 0, 1);
        while (!plan_.request.is_one_cycle && overreaches(cycles / natural)) ++cycles;
        const double start = phase(course_.margin);
        for (Beat& beat : beats_) {
            beat.phase = (beat.phase - start) * cycles / natural;
            beat.cadence *= cycles / natural;
            beat.activity = 1;
        }
        set_stances(all);
    }

    void beat(const Bout& bout) {
        quicken_near_rests(bout);
        set_stances(bout);
        count_cycles(bout);
        const Bout shown{sets_off(bout) ? bout.first : course_.margin,
                         stops(bout) ? bout.last : course_.margin + course_.last_frame()};
        if (shown.first < shown.last) stretch(bout, shown, best_fit(bout, shown));
        const double ease = 1.3 * walker_.unit_seconds() * plan_.request.fps;
        for (int k = bout.first; k <= bout.last; ++k)
            beats_[k].activity = smoothstep((k - bout.first) / ease) * smoothstep((bout.last - k) / ease);
    }

private:
    struct Fit {
        double start = 0;  ///< The phase at the first sample.
        double cycles = 0;
    };

    double phase(int k) const { return beats_[k].phase; }
    static bool sets_off(const Bout& bout) { return bout.first > 0; }
    bool stops(const Bout& bout) const { return bout.last < course_.size() - 1; }
    static Vec3 hips_velocity(const Beat& beat) { return beat.stride() * beat.cadence; }

    int treads_in_a_step() const {
        const Beat& fastest =
            *std::ranges::max_element(beats_, {}, [](const Beat& beat) { return beat.velocity.norm(); });
        return walker_.treads_in_a_step(plan_.request.ground, fastest.mix, hips_velocity(fastest));
    }

    double cadence_on_stairs(int k) const {
        const Ground& stairs = plan_.request.ground;
        return std::abs(stairs.stairs_direction.dot(course_.places[k].turn() * beats_[k].velocity)) /
               (2 * treads_ * stairs.stair_run);
    }

    double cadence_at(int k) const {
        const Beat& beat = beats_[k];
        double cadence = walker_.cadence(beat.mix, hips_velocity(beat));
        if (treads_ > 0)
            cadence = std::max({cadence_on_stairs(k), walker_.least_cadence(beat.mix, hips_velocity(beat)),
                                0.7 * walker_.cadence(pure_gait(GaitType::Walk), Vec3::Zero())});
        return std::max(cadence, std::abs(beat.turn_rate) / most_turn_);
    }

    /// A foot that stands under the body has only half its reach before it must follow.
    void quicken_near_rests(const Bout& bout) {
        constexpr double kFar = std::numeric_limits<float>::max();
        for (int k = bout.first; k <= bout.last; ++k) {
            Beat& beat = beats_[k];
            const double from_rest =
                std::min(sets_off(bout) ? plan_.progress[k] - plan_.progress[bout.first] : kFar,
                         stops(bout) ? plan_.progress[bout.last] - plan_.progress[k] : kFar);
            const double room =
                walker_.longest_stance(direction_or(beat.stride(), plan_.body().space.forward));
            const double stride = walker_.is_biped() ? 0.55 * room + 1.5 * from_rest : 0.4 * room + from_rest;
            beat.cadence = std::max(beat.cadence, beat.velocity.norm() / stride);
        }
    }

    void set_stances(const Bout& bout) {
        for (int k = bout.first; k <= bout.last; ++k)
            beats_[k].stance = walker_.stance(beats_[k].mix, beats_[k].stride());
    }

    /// A bout's first sample may be the last of the one before, so its phase is left alone.
    void count_cycles(const Bout& bout) {
        double cycles = 0;
        for (int k = bout.first + 1; k <= bout.last; ++k) {
            cycles += (beats_[k - 1].cadence + beats_[k].cadence) / 2 / plan_.request.fps;
            beats_[k].phase = cycles;
        }
    }

    bool overreaches(double rate) const {
        return std::ranges::any_of(beats_, [&](const Beat& beat) {
            return rate * beat.cadence < walker_.least_cadence(beat.mix, hips_velocity(beat));
        });
    }

    /// Of `offset` plus a whole number, the one that is nearest in ratio to `natural`, and at least `least`.
    static double nearest_count(double natural, double offset, double least) {
        const double fewest = offset + std::ceil(least - offset - 1e-6);
        const double below = std::max(offset + std::floor(natural - offset), fewest);
        return natural * natural > below * (below + 1) + 1e-6 ? below + 1 : below;
    }

    /// The side that must step first, or else the other would cross it. `Centre` if either may.
    Side leading_side(int from, int to) const {
        const int middle = (from + to) / 2;
        const Beat& beat = beats_[middle];
        const double leftward =
            0.3 * walker_.leg * beat.turn_rate - beat.velocity.dot(plan_.body().space.right());
        if (!walker_.is_biped() || std::abs(leftward) <= 0.3 * beat.velocity.norm()) return Side::Centre;
        return leftward > 0 ? Side::Left : Side::Right;
    }

    /// The phases at which a bout may begin: before the lift of a leg.
    std::vector<double> starts(const Bout& bout) const {
        if (!sets_off(bout)) return {0};
        const Beat& beat = beats_[bout.first];
        const Side side = leading_side(bout.first, std::min(bout.first + step_samples(), bout.last));
        std::vector<double> phases;
        for (std::size_t leg = 0; leg < plan_.body().legs.size(); ++leg) {
            if (side == Side::Centre || (leg == 0) == (side == Side::Left))
                phases.push_back(walker_.landing(beat.mix, leg) + beat.stance - kWeightShift);
        }
        return phases;
    }

    /// And those at which it may end. One that goes on is left where a cycle begins, so that a loop can
    /// follow.
    std::vector<double> ends(const Bout& bout) const {
        if (!stops(bout)) return {0};
        const Side side = leading_side(std::max(bout.last - step_samples(), bout.first), bout.last);
        std::vector<double> phases;
        for (std::size_t leg = 0; leg < plan_.body().legs.size(); ++leg) {
            if (side == Side::Centre || (leg == 0) != (side == Side::Left))
                phases.push_back(walker_.landing(beats_[bout.last].mix, leg) + 1e-7);
        }
        return phases;
    }

    int step_samples() const { return static_cast<int>(2 * walker_.unit_seconds() * plan_.request.fps) + 2; }

    /// The cycles that it takes every leg to step once.
    double fewest_cycles(const Bout& bout, double start) const {
        if (!sets_off(bout) || !stops(bout)) return stops(bout) ? 0.75 : 0.1;
        const Beat& beat = beats_[bout.first];
        double cycles = 0;
        for (std::size_t leg = 0; leg < plan_.body().legs.size(); ++leg) {
            const double to_lift = walker_.landing(beat.mix, leg) + beat.stance - start;
            cycles = std::max(cycles, to_lift - std::floor(to_lift) + 1 - beat.stance);
        }
        return cycles;
    }

    double natural_cycles(const Bout& bout, int k) const { return k == bout.first ? 0 : phase(k); }

    Fit best_fit(const Bout& bout, const Bout& shown) const {
        constexpr double kMostStretchForALoop = 1.25;
        const double natural = natural_cycles(bout, shown.last) - natural_cycles(bout, shown.first);
        Fit best;
        double least = std::numeric_limits<double>::max();
        for (const double start : starts(bout)) {
            for (const double end : ends(bout)) {
                const double cycles = nearest_count(natural, end - start, fewest_cycles(bout, start));
                const double stretch = std::max(cycles / natural, natural / cycles);
                if (stretch > least - 1e-6) continue;
                best = {start, cycles};
                least = stretch;
            }
        }
        if (!stops(bout) && (least > kMostStretchForALoop || treads_ > 0)) best.cycles = natural;
        return best;
    }

    /// The cadence is kept at both ends.
    void stretch(const Bout& bout, const Bout& shown, const Fit& fit) {
        const double from = natural_cycles(bout, shown.first);
        const double natural = natural_cycles(bout, shown.last) - from;
        // An eased stretch could run backward where most of the steps are dropped.
        const double eased = fit.cycles > natural / 2 && !(sets_off(bout) && stops(bout)) ? 1 : 0;
        for (int k = bout.first + 1; k <= bout.last; ++k) {
            const double share = std::clamp((phase(k) - from) / natural, 0.0, 1.0);
            beats_[k].phase +=
                fit.start - from + (fit.cycles - natural) * std::lerp(share, smoothstep(share), eased);
        }
    }

    FootstepPlan& plan_;
    const Walker& walker_;
    const Course& course_;
    std::vector<Beat>& beats_;
    double most_turn_ = walker_.most_turn();
    int treads_ = 0;
};

}  // namespace

void set_rhythm(FootstepPlan& plan) {
    plan.bouts = find_bouts(plan);
    Drummer drummer(plan);
    if (plan.course.is_ring()) return drummer.beat_ring();
    for (const Bout& bout : plan.bouts) drummer.beat(bout);
}

}  // namespace animspec
