#include <algorithm>
#include <limits>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

// Angles that are written blind leave a stance a few centimetres uneven, so a foot counts as lifted only
// when it is well above the lowest, or rises well above its own usual height.
constexpr double kLiftedHeight = 0.07;
constexpr double kLiftedRise = 0.04;
constexpr double kStillSpeed = 0.03;
// Easing stops a stepping foot for an instant at each key, and that is no rest.
constexpr double kShortestRestSeconds = 0.2;
constexpr double kShortestStanceSeconds = 0.1;

class FootReader {
public:
    FootReader(const Body& body, const Survey& survey, double jump_height)
        : body_(body), survey_(survey), scale_(body.scale()), jump_height_(jump_height) {
        std::vector<Vec3> steps(survey.feet.size());
        for (int i = 0; i < survey.size(); ++i) {
            double own = std::numeric_limits<double>::max();
            double posed = own;
            for (std::size_t foot = 0; foot < steps.size(); ++foot) {
                own = std::min(own, survey.feet[foot][i].own_offset.y());
                posed = std::min(posed, posed_rise(foot, i));
                steps[foot] = own_step(foot, i);
            }
            lowest_own_.push_back(own);
            lowest_posed_.push_back(posed);
            shared_steps_.push_back(shared_part(steps));
        }
    }

    std::vector<bool> planted(std::size_t foot) const {
        std::vector<bool> free = lifted(foot);
        for (int i = 0; i < survey_.size(); ++i) {
            if (survey_.pelvis[i].offset.y() > jump_height_ + 1e-9) free[i] = true;
        }
        add_steps(foot, free);
        for (const Run& stance : survey_.runs(free, false)) {
            if (survey_.seconds(stance) < kShortestStanceSeconds && !touches_an_end(stance) &&
                stance.count < survey_.size()) {
                survey_.fill(free, stance, true);
            }
        }
        free.flip();
        return free;
    }

private:
    double posed_rise(std::size_t foot, int i) const {
        return survey_.feet[foot][i].ankle.y() - body_.legs[foot].ankle.y();
    }

    double own_lift(std::size_t foot, int i) const {
        return survey_.feet[foot][survey_.wrap(i)].own_offset.y() - lowest_own_[survey_.wrap(i)];
    }

    /// The leg's own horizontal move from moment `i` to the next.
    Vec3 own_step(std::size_t foot, int i) const {
        if (!survey_.exists(i + 1)) return Vec3::Zero();
        return horizontal(survey_.feet[foot][survey_.wrap(i + 1)].own_offset -
                          survey_.feet[foot][i].own_offset);
    }

    Vec3 step(std::size_t foot, int i) const {
        return own_step(foot, survey_.wrap(i)) - shared_steps_[survey_.wrap(i)];
    }
    bool touches_an_end(const Run& run) const {
        return !survey_.exists(run.first - 1) || !survey_.exists(run.last() + 1);
    }

    /// Each lift, from where the foot starts to rise to where it has come down.
    std::vector<bool> lifted(std::size_t foot) const {
        double usual = std::numeric_limits<double>::max();
        for (int i = 0; i < survey_.size(); ++i) usual = std::min(usual, own_lift(foot, i));
        const double threshold = std::min(kLiftedHeight * scale_, usual + kLiftedRise * scale_);
        std::vector<bool> up(survey_.size());
        for (int i = 0; i < survey_.size(); ++i) {
            // Leg angles that only make up for tilted hips lift nothing.
            up[i] = std::min(own_lift(foot, i), posed_rise(foot, i) - lowest_posed_[i]) > threshold;
        }
        for (const Run& run : survey_.runs(up)) {
            for (const int way : {-1, 1}) {
                int i = (way < 0 ? run.first : run.last()) + way;
                for (; survey_.exists(i + way) && own_lift(foot, i + way) < own_lift(foot, i) - 1e-7 * scale_;
                     i += way)
                    up[survey_.wrap(i)] = true;
            }
        }
        return up;
    }

    /// Frees the foot wherever it travels along the ground.
    void add_steps(std::size_t foot, std::vector<bool>& free) const {
        std::vector<bool> still(survey_.size());
        for (int i = 0; i < survey_.size(); ++i)
            still[i] = !free[i] && step(foot, i).norm() * survey_.fps < kStillSpeed * scale_;
        std::vector<bool> moving = free;
        moving.flip();
        for (const Run& rest : survey_.runs(still)) {
            if (survey_.seconds(rest) >= kShortestRestSeconds) survey_.fill(moving, rest, false);
        }
        for (const Run& move : survey_.runs(moving)) {
            if (extent(foot, move) > kShortestStep * scale_) survey_.fill(free, move, true);
        }
    }

    double extent(std::size_t foot, const Run& run) const {
        Vec3 place = Vec3::Zero();
        Vec3 low = place;
        Vec3 high = place;
        for (int i = run.first; i <= run.last(); ++i) {
            place += step(foot, i);
            low = low.cwiseMin(place);
            high = high.cwiseMax(place);
        }
        return (high - low).norm();
    }

    const Body& body_;
    const Survey& survey_;
    double scale_;
    double jump_height_;
    std::vector<double> lowest_own_;
    std::vector<double> lowest_posed_;
    std::vector<Vec3> shared_steps_;
};

}  // namespace

FootFlags infer_planted(const Body& body, const Survey& survey, double jump_height) {
    const FootReader reader(body, survey, jump_height);
    FootFlags planted;
    for (std::size_t foot = 0; foot < survey.feet.size(); ++foot) planted.push_back(reader.planted(foot));
    return planted;
}

}  // namespace animspec
