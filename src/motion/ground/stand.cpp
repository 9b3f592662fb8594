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

void draw_in(const PoseView& pose, const Leg& leg, double reach, Vec3& ankle) {
    const Vec3& hip = pose.position(leg.upper);
    const Vec3 outward = horizontal(ankle - hip);
    const double most = std::max(kWidestStance * reach, horizontal(leg.tip(pose) - hip).norm());
    if (most < outward.norm()) ankle -= outward * (1 - most / outward.norm());
}

double drop_at(const PoseView& pose, int i, Footing& footing) {
    double drop = 0;
    // A leg with no knee cannot be shortened, so it holds the body up.
    double allowed = std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < footing.feet.size(); ++index) {
        const Leg& leg = footing.body.legs[index];
        Vec3& ankle = footing.feet[index][i].ankle;
        const double reach = leg.reach(pose);
        draw_in(pose, leg, reach, ankle);
        const double needed = footing.rise[i] + drop_for_span(pose.position(leg.upper), ankle, reach);
        if (needed > drop) drop = std::max(drop, needed * footing.grounded(index, i));
        if (leg.lower == kNoBone)
            allowed = std::min(allowed, needed + footing.ground.clearance(footing.sole(index, i)));
    }
    return std::min(drop, allowed);
}

}  // namespace

void drop_to_reach(const Clip& clip, Footing& footing) {
    PoseView pose(footing.body.skeleton(), clip);
    for (int i = 0; i < footing.survey.size(); ++i) {
        pose.go_to(footing.survey.moments[i]);
        footing.rise[i] -= drop_at(pose, i, footing);
    }
}

void pose_legs(const Footing& footing, Clip& clip) {
    const Body& body = footing.body;
    PoseEditor pose(body.skeleton(), clip);
    for (int i = 0; i < footing.survey.size(); ++i) {
        pose.go_to(footing.survey.moments[i]);
        pose.move(body.pelvis, footing.rise[i] * CharacterSpace::up());
        for (std::size_t leg = 0; leg < body.legs.size(); ++leg)
            put_foot(pose, body.legs[leg], footing.feet[leg][i], footing.held[leg][i],
                     footing.is_over_a_source());
    }
}

}  // namespace animspec
