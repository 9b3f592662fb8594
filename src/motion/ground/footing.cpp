// Heights. They are worked out on level ground, and the terrain is added last.
#include "motion/ground/footing.hpp"

#include <algorithm>
#include <limits>

namespace animspec {
namespace {

/// When lowered hips push the feet into the ground, feet up to this high keep their clearance.
constexpr double kSwingHeight = 0.35;
/// Feet of a source that are this far above their lowest have begun to fly.
constexpr double kFlightFrom = 0.03;
/// How fast a foot may climb ahead of a stair's edge, in metres a second.
constexpr double kClimbSpeed = 1.5;

class FootingPlanner {
public:
    FootingPlanner(const Program& program, const Survey& survey, const std::vector<Pinning>& pinnings)
        : program_(program),
          survey_(survey),
          pinnings_(pinnings),
          level_{.level = program.rig->ground},
          footings_(survey.size()) {
        for (const Leg& leg : program.rig->legs)
            soles_.push_back(sole_points(*program.rig, leg).placed(Quat::Identity(), -leg.ankle));
    }

    std::vector<Footing> plan() {
        if (program_.source) nearest_approach_ = nearest_approach();
        const std::vector<double> peaks = jump_peaks();
        std::vector<std::vector<double>> loose;
        loose.reserve(survey_.size());
        for (int i = 0; i < survey_.size(); ++i) loose.push_back(lower_body(i, peaks[i]));
        for (int i = 0; i < survey_.size(); ++i) place_feet(i, loose);
        lift_swinging_feet(program_, survey_, footings_);
        if (!program_.ground_contact->contacts) steady_steps(program_, survey_, footings_);
        add_terrain();
        return std::move(footings_);
    }

private:
    std::size_t foot_count() const { return soles_.size(); }
    const Hold& hold(std::size_t foot, int i) const { return pinnings_[foot].holds[i]; }

    /// The sole with its toes bent as posed, unless it is planted.
    SolePoints sole(std::size_t foot, int i) const {
        SolePoints shape = survey_.feet[foot][i].sole;
        for (std::size_t k = 0; k < shape.points.size(); ++k)
            shape.points[k] += hold(foot, i).weight * (soles_[foot].points[k] - shape.points[k]);
        return shape;
    }

    /// How near to the ground the feet ever come, if they stay above it.
    double nearest_approach() const {
        double nearest = std::numeric_limits<double>::max();
        for (const auto& samples : survey_.feet) {
            for (const FootSample& sample : samples)
                nearest = std::min(nearest, level_.clearance(sample.sole.placed(sample.turn, sample.ankle)));
        }
        return std::max(nearest, 0.0);
    }

    /// For each moment of a jump, how high that jump raises the hips; else 0.
    std::vector<double> jump_peaks() const {
        std::vector<bool> jumping;
        for (const BodySample& body : survey_.body)
            jumping.push_back(body.offset.y() > program_.ground_contact->jump_height + 1e-9);
        std::vector<double> peaks(survey_.size());
        for (const Run& jump : survey_.runs(jumping)) {
            double peak = 0;
            for (int i = jump.first; i <= jump.last(); ++i)
                peak = std::max(peak, survey_.body[survey_.wrap(i)].offset.y());
            for (int i = jump.first; i <= jump.last(); ++i) peaks[survey_.wrap(i)] = peak;
        }
        return peaks;
    }

    double airborne(int i, double jump_peak, double lowest) const {
        double held = 0;
        for (std::size_t foot = 0; foot < foot_count(); ++foot) held = std::max(held, hold(foot, i).weight);
        if (program_.ground_contact->contacts) return 1 - held;
        // A source needs no guessing: a run's flight is where its feet are in the air.
        if (program_.source)
            return (1 - held) *
                   smoothstep(((lowest - nearest_approach_) / program_.body_scale() - kFlightFrom) /
                              kFlightFrom);
        if (jump_peak == 0) return 0;
        // The body is let go over as much rise as it has been lowered by, so that tucked legs cause no pop.
        const double start = program_.ground_contact->jump_height;
        const double rise = survey_.body[i].offset.y();
        return smoothstep((rise - start) / std::min(jump_peak - start, std::max(start, lowest - rise)));
    }

    /// How high a planted foot would hang. Tilting the hips swings it up, but that is no reason to sink.
    double hanging_height(std::size_t foot, int i) const {
        const FootSample& sample = survey_.feet[foot][i];
        const Leg& leg = program_.rig->legs[foot];
        return std::min(sample.own_offset.y() + survey_.body[i].offset.y(), sample.ankle.y() - leg.ankle.y());
    }

    /// Lowers the body until its lowest foot touches. Returns each foot's clearance if it were not held.
    std::vector<double> lower_body(int i, double jump_peak) {
        std::vector<double> heights(foot_count());
        double lowest = std::numeric_limits<double>::max();
        for (std::size_t foot = 0; foot < foot_count(); ++foot) {
            const FootSample& sample = survey_.feet[foot][i];
            heights[foot] = level_.clearance(sole(foot, i).placed(sample.turn, sample.ankle));
            lowest =
                std::min(lowest, std::lerp(heights[foot], hanging_height(foot, i), hold(foot, i).weight));
        }
        Footing& footing = footings_[i];
        footing.airborne = airborne(i, jump_peak, lowest);
        footing.body_rise = -(1 - footing.airborne) * std::max(lowest, 0.0);
        for (double& height : heights) {
            const double relief =
                std::max(-lowest, 0.0) *
                (1 - smoothstep((height - lowest) / (kSwingHeight * program_.body_scale())));
            height = std::max(0.0, height + footing.body_rise + relief);
        }
        return heights;
    }

    void place_feet(int i, const std::vector<std::vector<double>>& loose) {
        Footing& footing = footings_[i];
        double lowest = std::numeric_limits<double>::max();
        for (std::size_t foot = 0; foot < foot_count(); ++foot) {
            const Hold& held = hold(foot, i);
            double clearance = loose[i][foot];
            for (const Hold::Anchor& anchor : held.anchors)
                clearance -= anchor.share * loose[anchor.index][foot];
            const FootSample& sample = survey_.feet[foot][i];
            footing.feet.push_back({sample.ankle + held.shift, held.turn * sample.turn,
                                    std::max(clearance, 0.0), held.weight, sole(foot, i)});
            lowest = std::min(lowest, footing.feet.back().clearance);
        }
        for (std::size_t foot = 0; foot < foot_count(); ++foot) {
            FootGoal& goal = footing.feet[foot];
            if (!program_.ground_contact->contacts) goal.clearance -= (1 - footing.airborne) * lowest;
            goal.ankle.y() += goal.clearance - level_.clearance(goal.placed_sole());
        }
    }

    /// How far the terrain lifts a foot at each moment. It tilts the foot's goals too.
    std::vector<double> terrain_lift(std::size_t foot) {
        const Quat tilt = program_.ground.tilt();
        std::vector<double> lifts;
        for (int i = 0; i < survey_.size(); ++i) {
            FootGoal& goal = footings_[i].feet[foot];
            goal.turn = tilt * goal.turn;
            lifts.push_back(goal.clearance - program_.ground.clearance(goal.placed_sole()));
        }
        if (program_.ground.stair_rise == 0) return lifts;
        const double climb = kClimbSpeed * program_.body_scale() / survey_.fps;
        const auto ramp = [&](int from, int to) {
            if (hold(foot, to).weight < 1) lifts[to] = std::max(lifts[to], lifts[from] - climb);
        };
        for (int i = 1; i < survey_.size(); ++i) ramp(i - 1, i);
        for (int i = survey_.size() - 1; i > 0; --i) ramp(i, i - 1);
        return lifts;
    }

    /// Each foot follows the ground under it, and the body follows the lowest.
    void add_terrain() {
        const Ground& ground = program_.ground;
        if (ground.level == level_.level && ground.gradient.isZero() && ground.stair_rise == 0) return;
        std::vector<double> lowest(survey_.size(), std::numeric_limits<double>::max());
        for (std::size_t foot = 0; foot < foot_count(); ++foot) {
            const std::vector<double> lifts = terrain_lift(foot);
            for (int i = 0; i < survey_.size(); ++i) {
                footings_[i].feet[foot].ankle.y() += lifts[i];
                lowest[i] = std::min(lowest[i], lifts[i]);
            }
        }
        for (int i = 0; i < survey_.size(); ++i) footings_[i].body_rise += lowest[i];
    }

    const Program& program_;
    const Survey& survey_;
    const std::vector<Pinning>& pinnings_;
    Ground level_;
    std::vector<SolePoints> soles_;
    std::vector<Footing> footings_;
    double nearest_approach_ = 0;
};

}  // namespace

std::vector<Footing> plan_footing(const Program& program, const Survey& survey,
                                  const std::vector<Pinning>& pinnings) {
    return FootingPlanner(program, survey, pinnings).plan();
}

}  // namespace animspec
