// Poses the pelvis and legs so that the feet are where the plan puts them.
#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

/// A foot further out than this share of its leg is dragged along: the body will not sink to the floor for
/// it.
constexpr double kWidestStance = 0.9;
/// A foot this high no longer pulls the body down. For hips at 0.95 m.
constexpr double kFreeClearance = 0.1;
/// Beyond this share of its length, the least change to a leg's span jolts its knee.
constexpr double kGentleReach = 0.995;

/// How far the hip must drop to be `span` from `ankle`.
double drop_for_span(const Vec3& hip, const Vec3& ankle, double span) {
    return hip.y() - ankle.y() -
           std::sqrt(std::max(0.0, span * span - horizontal(ankle - hip).squaredNorm()));
}

void draw_in(const PoseView& pose, const Leg& leg, Vec3& ankle) {
    const Vec3& hip = pose.position(leg.upper);
    const Vec3 outward = horizontal(ankle - hip);
    const double most = std::max(kWidestStance * leg.reach(pose), horizontal(leg.tip(pose) - hip).norm());
    if (most < outward.norm()) ankle -= outward * (1 - most / outward.norm());
}

/// How much a foot has a say in the pelvis's height.
double grounded(const Footing& footing, std::size_t leg, int i) {
    const double clearance = footing.ground.clearance(footing.sole(leg, i));
    return (1 - smoothstep(clearance / (kFreeClearance * footing.body.scale()))) * (1 - footing.airborne[i]);
}

double drop_at(const PoseView& pose, int i, Footing& footing) {
    double drop = 0;
    // A leg with no knee cannot be shortened, so it holds the body up.
    double allowed = std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < footing.feet.size(); ++index) {
        const Leg& leg = footing.body.legs[index];
        Vec3& ankle = footing.feet[index][i].ankle;
        draw_in(pose, leg, ankle);
        const double needed =
            footing.rise[i] + drop_for_span(pose.position(leg.upper), ankle, leg.reach(pose));
        drop = std::max(drop, needed * grounded(footing, index, i));
        if (leg.lower == kNoBone)
            allowed = std::min(allowed, needed + footing.ground.clearance(footing.sole(index, i)));
    }
    return std::min(drop, allowed);
}

/// The drop that leaves the knees as the source has them, and the least with which the legs reach.
struct GentleDrop {
    double wish = 0;
    double least = std::numeric_limits<double>::lowest();

    GentleDrop(const PoseView& pose, int i, const Footing& footing) {
        double total = 1;
        for (std::size_t index = 0; index < footing.feet.size(); ++index) {
            const Leg& leg = footing.body.legs[index];
            const Vec3& hip = pose.position(leg.upper);
            const Vec3 ankle = footing.feet[index][i].ankle - footing.rise[i] * CharacterSpace::up();
            const double reach = leg.reach(pose);
            // No drop would lengthen a leg that lies along the ground.
            const auto drop_for = [&](const Vec3& from, double shortest) {
                const double most = 1.5 * (ankle - from).norm();
                return std::clamp(drop_for_span(hip, ankle, std::max((from - hip).norm(), shortest)), -most,
                                  most);
            };
            const Vec3& own = footing.uncorrected[index][i].ankle;
            const double say = grounded(footing, index, i);
            // The straighter a leg, the further its knee moves for a change of span.
            const double weight =
                reach > 0 ? say / std::max(1 - (own - hip).norm() / reach, 1 - kGentleReach) : 0;
            wish += weight * drop_for(own, 0);
            total += weight;
            if (say > 0.5) least = std::max(least, drop_for(leg.tip(pose), kGentleReach * reach));
        }
        wish /= total;
    }
};

void pose_leg(PoseEditor& pose, const Leg& leg, const Foot& foot, double held) {
    const Skeleton& skeleton = pose.skeleton();
    reach_for(pose, leg, foot.ankle);
    if (leg.end == kNoBone) return;
    if (leg.lower != kNoBone && held > 0) {
        const Vec3 line = direction_or(foot.ankle - pose.position(leg.upper), -CharacterSpace::up());
        roll_limb(pose, leg,
                  held * knee_roll_toward_foot(skeleton, leg, line, leg.in_world(pose).hinge, foot.turn));
    }
    place_end(pose, leg, foot.turn * skeleton.rest_world()[leg.end].rotation);
    if (leg.toe == kNoBone) return;
    const Quat toes = foot.turn * foot.bend * skeleton.rest_world()[leg.toe].rotation;
    // Toes that need no change get no track.
    if (std::abs(toes.dot(pose.world(leg.toe).rotation)) < 1 - 1e-12) pose.set_world_rotation(leg.toe, toes);
}

}  // namespace

void drop_to_reach(const Clip& clip, Footing& footing) {
    PoseView pose(footing.body.skeleton(), clip);
    for (int i = 0; i < footing.survey.size(); ++i) {
        pose.go_to(footing.survey.moments[i]);
        footing.rise[i] -= drop_at(pose, i, footing);
    }
}

void follow_feet(const Clip& clip, Footing& footing) {
    std::vector<double> wishes;
    std::vector<double> least;
    PoseView pose(footing.body.skeleton(), clip);
    for (int i = 0; i < footing.survey.size(); ++i) {
        pose.go_to(footing.survey.moments[i]);
        const GentleDrop drop(pose, i, footing);
        wishes.push_back(drop.wish);
        least.push_back(drop.least);
    }
    const std::vector<double> drops = least_offsets_above(least, wishes, footing.smoothness());
    for (int i = 0; i < footing.survey.size(); ++i) footing.rise[i] -= drops[i];
}

void pose_legs(const Footing& footing, Clip& clip) {
    const Body& body = footing.body;
    PoseEditor pose(body.skeleton(), clip);
    for (int i = 0; i < footing.survey.size(); ++i) {
        pose.go_to(footing.survey.moments[i]);
        pose.move(body.pelvis, footing.rise[i] * CharacterSpace::up());
        for (std::size_t leg = 0; leg < body.legs.size(); ++leg)
            pose_leg(pose, body.legs[leg], footing.feet[leg][i], footing.held[leg][i]);
    }
}

}  // namespace animspec
