// Poses say how high the hips and feet are only beside each other. This finds where the ground is among them.
#include <algorithm>
#include <limits>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// When lowered hips push the feet into the ground, feet up to this high keep their clearance.
constexpr double kSwingHeight = 0.35;

/// A foot's turn with less tilt, if it is long for its leg and near enough to the ground to dig in.
Quat levelled(const Body& body, const Leg& leg, const Vec3& ankle, const Quat& turn) {
    constexpr double kLongestFoot = 0.33;
    const Vec3 sole = turn * (leg.sole.toe_tip - leg.sole.heel);
    const double length = sole.norm();
    if (body.legs.size() != 2 || length <= kLongestFoot * body.scale()) return turn;
    const double tilt = std::asin(sole.y() / length);
    const double kept = std::asin(std::sin(tilt) * kLongestFoot * body.scale() / length);
    const double nearness = 1 - smoothstep(2 * (ankle.y() - leg.ankle.y()) / length - 1);
    const Vec3 axis = direction_or(sole.cross(CharacterSpace::up()), Vec3::UnitX());
    // A foot that points straight up or down has no one way to level.
    return turn_about(axis, nearness * smoothstep(2 * std::cos(tilt)) * (kept - tilt)) * turn;
}

class HeightSettler {
public:
    HeightSettler(std::optional<double> jump_height, Footing& footing)
        : jump_height_(jump_height),
          footing_(footing),
          survey_(footing.survey),
          legs_(footing.feet.size()),
          clearances_(legs_, std::vector<double>(survey_.size())) {}

    void settle() {
        const std::vector<double> peaks = jump_peaks();
        for (int i = 0; i < survey_.size(); ++i) lower_body(i, peaks[i]);
        for (std::size_t leg = 0; leg < legs_; ++leg) bring_down_planted(leg);
        for (int i = 0; i < survey_.size(); ++i) place_feet(i);
    }

private:
    /// For each sample of a jump, how high that jump raises the hips; else 0.
    std::vector<double> jump_peaks() const {
        std::vector<bool> jumping;
        for (const PelvisSample& pelvis : survey_.pelvis)
            jumping.push_back(jump_height_ && pelvis.offset.y() > *jump_height_ + 1e-9);
        std::vector<double> peaks(survey_.size());
        for (const Run& jump : survey_.runs(jumping)) {
            double peak = 0;
            for (int i = jump.first; i <= jump.last(); ++i)
                peak = std::max(peak, survey_.pelvis[survey_.wrap(i)].offset.y());
            for (int i = jump.first; i <= jump.last(); ++i) peaks[survey_.wrap(i)] = peak;
        }
        return peaks;
    }

    double airborne(int i, double jump_peak, double lowest) const {
        if (footing_.flying[i]) return 1;
        double held = 0;
        for (std::size_t leg = 0; leg < legs_; ++leg) held = std::max(held, footing_.held[leg][i]);
        if (!jump_height_) return 1 - held;
        if (jump_peak == 0) return 0;
        // The body is let go over as much rise as it has been lowered by, so that tucked legs cause no pop.
        const double start = *jump_height_;
        const double rise = survey_.pelvis[i].offset.y();
        return smoothstep((rise - start) / std::min(jump_peak - start, std::max(start, lowest - rise)));
    }

    /// How high a planted foot would hang. Tilting the hips swings it up, but that is no reason to sink.
    double hanging_height(std::size_t leg, int i) const {
        const FootSample& sample = survey_.feet[leg][i];
        return std::min(sample.own_offset.y() + survey_.pelvis[i].offset.y(),
                        sample.ankle.y() - footing_.body.legs[leg].ankle.y());
    }

    /// Notes each foot's clearance as it would be if it were not planted.
    void lower_body(int i, double jump_peak) {
        const Body& body = footing_.body;
        double lowest = std::numeric_limits<double>::max();
        for (std::size_t leg = 0; leg < legs_; ++leg) {
            const FootSample& posed = survey_.feet[leg][i];
            const Quat turn = levelled(body, body.legs[leg], posed.ankle, posed.turn);
            clearances_[leg][i] = footing_.clearance(
                sole_of(body, body.legs[leg], {posed.ankle, turn, footing_.feet[leg][i].bend}));
            lowest = std::min(lowest,
                              std::lerp(clearances_[leg][i], hanging_height(leg, i), footing_.held[leg][i]));
        }
        footing_.airborne[i] = airborne(i, jump_peak, lowest);
        footing_.rise[i] = -(1 - footing_.airborne[i]) * std::max(lowest, 0.0);
        for (std::size_t leg = 0; leg < legs_; ++leg) {
            double& height = clearances_[leg][i];
            const double relief =
                std::max(-lowest, 0.0) * (1 - smoothstep((height - lowest) / (kSwingHeight * body.scale())));
            height = std::max(0.0, height + footing_.rise[i] + relief);
        }
    }

    void bring_down_planted(std::size_t leg) {
        std::vector<OffsetRule> rules(survey_.size());
        for (int i = 0; i < survey_.size(); ++i) {
            if (footing_.planted[leg][i]) rules[i].value = Vec3(0, -clearances_[leg][i], 0);
        }
        const std::vector<Vec3> offsets = footing_.offsets(std::move(rules));
        for (int i = 0; i < survey_.size(); ++i)
            clearances_[leg][i] = std::max(clearances_[leg][i] + offsets[i].y(), 0.0);
    }

    void place_feet(int i) {
        double lowest = std::numeric_limits<double>::max();
        for (std::size_t leg = 0; leg < legs_; ++leg) lowest = std::min(lowest, clearances_[leg][i]);
        const double sink = jump_height_ ? (1 - footing_.airborne[i]) * lowest : 0;
        for (std::size_t leg = 0; leg < legs_; ++leg)
            footing_.feet[leg][i].ankle.y() += clearances_[leg][i] - sink - footing_.clearance(leg, i);
    }

    std::optional<double> jump_height_;
    Footing& footing_;
    const Survey& survey_;
    std::size_t legs_;
    std::vector<std::vector<double>> clearances_;
};

}  // namespace

void level_long_feet(Footing& footing) {
    for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) {
        for (Foot& foot : footing.feet[leg])
            foot.turn = levelled(footing.body, footing.body.legs[leg], foot.ankle, foot.turn);
    }
}

void settle_heights(std::optional<double> jump_height, Footing& footing) {
    HeightSettler(jump_height, footing).settle();
}

}  // namespace animspec
