// Takes the skating out of steps: while a stepping foot is down, it keeps its spot or, in a walk in place,
// one steady pace.
#include <algorithm>
#include <cmath>

#include "motion/ground/footing.hpp"
#include "motion/ground/infer.hpp"

namespace animspec {
namespace {

// For hips at 0.95 m.
constexpr double kTouchHeight = 0.002;
constexpr double kHighestSupport = 0.08;
constexpr double kSwingClearance = 0.025;
/// Under a body that travels, a foot that moves at less than this share of its speed is bearing it.
constexpr double kSlowestSwing = 0.4;

class StepSteadier {
public:
    StepSteadier(const Program& program, const Survey& survey, std::vector<Footing>& footings)
        : survey_(survey),
          footings_(footings),
          slope_{.gradient = program.ground.gradient},
          tilt_(slope_.tilt()),
          scale_(program.body_scale()) {
        travels_ = horizontal(survey.body.back().offset - survey.body.front().offset).norm() >
                   kShortestStep * scale_;
        if (!travels_) way_ = way_of_walk_in_place();
        for (std::size_t foot = 0; foot < survey.feet.size(); ++foot) down_.push_back(frames_down(foot));
        if (way_.isZero()) return;
        std::vector<Stride> strides(down_.size());
        for (std::size_t foot = 0; foot < down_.size(); ++foot) {
            for (const Run& touch : survey.runs(down_[foot])) {
                for (int i = touch.first + 1; i <= touch.last(); ++i) strides[foot].add(slip(foot, i));
            }
        }
        pace_ = common_pace(strides, 0);
    }

    void steady(std::size_t foot) {
        std::vector<Vec3> shifts(survey_.size(), Vec3::Zero());
        for (const Run& touch : survey_.runs(down_[foot])) shift_touch(foot, touch, shifts);
        for (const Run& swing : survey_.runs(down_[foot], false)) bridge(foot, swing, shifts);
        for (int i = 0; i < survey_.size(); ++i) {
            footings_[i].feet[foot].ankle += shifts[i];
            footings_[i].feet[foot].clearance += shifts[i].y();
        }
    }

private:
    const FootGoal& goal(std::size_t foot, int i) const { return footings_[survey_.wrap(i)].feet[foot]; }
    bool is_stepping(std::size_t foot, int i) const {
        return goal(foot, i).held < 1 && !survey_.moments[survey_.wrap(i)].before_snap;
    }
    SolePoints sole(std::size_t foot, int i) const {
        return goal(foot, i).sole.placed(tilt_ * goal(foot, i).turn, goal(foot, i).ankle);
    }
    Vec3 slip(std::size_t foot, int i) const { return slope_.slip(sole(foot, i - 1), sole(foot, i), pace_); }

    /// The ankle's move on the way to moment `i`.
    Vec3 step(std::size_t foot, int i) const {
        return survey_.cyclic || (i > 0 && i < survey_.size())
                   ? horizontal(goal(foot, i).ankle - goal(foot, i - 1).ankle)
                   : Vec3::Zero();
    }

    /// The way that the ground passes, if every foot steps to and fro throughout. Else
    /// zero.
    Vec3 way_of_walk_in_place() const {
        Vec3 passed = Vec3::Zero();
        for (int i = 0; i < survey_.size(); ++i) {
            std::size_t lowest = 0;
            for (std::size_t foot = 0; foot < survey_.feet.size(); ++foot) {
                if (!is_stepping(foot, i)) return Vec3::Zero();
                if (survey_.feet[foot][i].own_offset.y() < survey_.feet[lowest][i].own_offset.y())
                    lowest = foot;
            }
            passed += step(lowest, i);
        }
        for (std::size_t foot = 0; foot < survey_.feet.size(); ++foot) {
            double against = 0;
            for (int i = 0; i < survey_.size(); ++i)
                against += std::max(0.0, -step(foot, i).dot(passed.normalized()));
            if (std::min(against, passed.norm()) < kShortestStep * scale_) return Vec3::Zero();
        }
        return passed.normalized();
    }

    /// In a walk, a foot is down while it goes with the ground, even if the other's dangling toes hang lower.
    bool is_down(std::size_t foot, int i) const {
        const double clearance = goal(foot, i).clearance / scale_;
        const bool could_bear = clearance < kHighestSupport && footings_[i].airborne < 1;
        if (!way_.isZero())
            return could_bear && (step(foot, i).dot(way_) > 0 || step(foot, i + 1).dot(way_) > 0);
        if (!travels_ || i == 0 || i + 1 == survey_.size() || !is_stepping(foot, i))
            return clearance < kTouchHeight;
        const double own_speed = std::min(slip(foot, i).norm(), slip(foot, i + 1).norm());
        const double body_speed =
            horizontal(survey_.body[i + 1].offset - survey_.body[i - 1].offset).norm() / 2;
        return (could_bear && own_speed < kSlowestSwing * body_speed) ||
               (clearance < kTouchHeight && own_speed <= body_speed + kTouchHeight * scale_);
    }

    std::vector<bool> frames_down(std::size_t foot) const {
        std::vector<bool> down(survey_.size());
        for (int i = 0; i < survey_.size(); ++i) down[i] = is_down(foot, i);
        return down;
    }

    /// A slide that is too long to take out is left, as the author's own. So is one to or from a planted
    /// spot.
    void shift_touch(std::size_t foot, const Run& touch, std::vector<Vec3>& shifts) const {
        std::vector<Vec3> needed;
        Vec3 mean = Vec3::Zero();
        for (int i = touch.first; i <= touch.last(); ++i) {
            if (!is_stepping(foot, i) || touch.count == survey_.size()) return;
            needed.push_back(needed.empty() ? Vec3::Zero() : Vec3(needed.back() + pace_ - slip(foot, i)));
            mean += needed.back() / touch.count;
        }
        if (std::any_of(needed.begin(), needed.end(), [&](const Vec3& shift) {
                return (shift - mean).norm() > 2 * kShortestStep * scale_;
            }))
            return;
        for (int i = 0; i < touch.count; ++i) {
            shifts[survey_.wrap(touch.first + i)] =
                needed[i] - mean - goal(foot, touch.first + i).clearance * CharacterSpace::up();
        }
    }

    /// Leads from one touch's shift to the next while the foot is in the air, and lifts it clear in a walk.
    void bridge(std::size_t foot, const Run& swing, std::vector<Vec3>& shifts) const {
        const auto shift_at = [&](int i) {
            return survey_.cyclic || survey_.wrap(i) == i ? shifts[survey_.wrap(i)] : Vec3::Zero();
        };
        const Vec3 from = shift_at(swing.first - 1);
        const Vec3 to = shift_at(swing.last() + 1);
        for (int k = 0; k < swing.count; ++k) {
            const int i = survey_.wrap(swing.first + k);
            const double t = (k + 1.0) / (swing.count + 1);
            const bool is_carried =
                (travels_ || !way_.isZero()) &&
                (footings_[i].airborne > 0 ||
                 std::any_of(down_.begin(), down_.end(), [i](const auto& other) { return other[i]; }));
            const double least =
                is_carried ? scale_ * (kTouchHeight + kSwingClearance * std::sin(kPi * t)) : 0;
            shifts[i] = from + smoothstep(t) * (to - from);
            shifts[i].y() = std::max(shifts[i].y(), least - goal(foot, i).clearance);
        }
    }

    const Survey& survey_;
    std::vector<Footing>& footings_;
    Ground slope_;
    Quat tilt_;
    double scale_;
    bool travels_ = false;
    Vec3 way_ = Vec3::Zero();
    Vec3 pace_ = Vec3::Zero();
    std::vector<std::vector<bool>> down_;
};

}  // namespace

void steady_steps(const Program& program, const Survey& survey, std::vector<Footing>& footings) {
    StepSteadier steadier(program, survey, footings);
    for (std::size_t foot = 0; foot < survey.feet.size(); ++foot) steadier.steady(foot);
}

}  // namespace animspec
