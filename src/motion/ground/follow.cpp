// When a source's feet are moved, its pelvis goes with them as far as keeps the knees as they were.
#include <limits>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// Beyond this share of its length, the least change to a leg's span jolts its knee.
constexpr double kGentleReach = 0.995;

/// Where a foot is to be, as seen from a pelvis that has not risen yet.
Vec3 goal_of(const Footing& footing, std::size_t leg, int i) {
    return footing.feet[leg][i].ankle - footing.rise[i] * CharacterSpace::up();
}

/// The move that changes the legs' spans least. The straighter a leg, the more its knee would show that.
Vec3 wished_move(const PoseView& pose, int i, const Footing& footing) {
    // Beside the weights of legs, which are up to 50: the pelvis would rather bob than sway.
    Mat3 left = Vec3(2.5, 0.25, 2.5).asDiagonal();
    Vec3 right = Vec3::Zero();
    for (std::size_t index = 0; index < footing.feet.size(); ++index) {
        const Leg& leg = footing.body.legs[index];
        const Vec3& own = footing.uncorrected[index][i].ankle;
        const Vec3 line = own - pose.position(leg.upper);
        if (line.isZero()) continue;
        const double weight =
            footing.grounded(index, i) / std::max(1 - line.norm() / leg.reach(pose), 1 - kGentleReach);
        const Mat3 along = weight * line * line.transpose() / line.squaredNorm();
        left += along;
        right += along * (goal_of(footing, index, i) - own);
    }
    return left.inverse() * right;
}

/// With which every grounded leg reaches its foot from a pelvis that has shifted, and is no straighter than
/// is gentle.
double least_drop(const PoseView& pose, int i, const Vec3& shift, const Footing& footing) {
    double least = std::numeric_limits<double>::lowest();
    for (std::size_t index = 0; index < footing.feet.size(); ++index) {
        if (footing.grounded(index, i) < 0.5) continue;
        const Leg& leg = footing.body.legs[index];
        const Vec3& hip = pose.position(leg.upper);
        const Vec3 goal = goal_of(footing, index, i) - shift;
        const double span = std::max((leg.tip(pose) - hip).norm(), kGentleReach * leg.reach(pose));
        // No drop would lengthen a leg that lies along the ground.
        least =
            std::max(least, std::min(drop_for_span(hip, goal, span), 1.5 * (goal - leg.tip(pose)).norm()));
    }
    return least;
}

}  // namespace

void follow_feet(Clip& clip, Footing& footing) {
    const Survey& survey = footing.survey;
    PoseEditor pose(footing.body.skeleton(), clip);
    std::vector<OffsetRule> rules;
    std::vector<double> wished_drops;
    for (int i = 0; i < survey.size(); ++i) {
        pose.go_to(survey.moments[i]);
        const Vec3 move = wished_move(pose, i, footing);
        rules.push_back({.wish = horizontal(move)});
        wished_drops.push_back(-move.y());
    }
    const std::vector<Vec3> shifts = footing.offsets(std::move(rules));
    std::vector<double> least;
    for (int i = 0; i < survey.size(); ++i) {
        pose.go_to(survey.moments[i]);
        least.push_back(least_drop(pose, i, shifts[i], footing));
        pose.move(footing.body.pelvis, shifts[i]);
    }
    const std::vector<double> drops = least_offsets_above(least, wished_drops, footing.smoothness());
    for (int i = 0; i < survey.size(); ++i) footing.rise[i] -= drops[i];
}

}  // namespace animspec
