#include "motion/ground/foot.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "solve/offsets.hpp"

namespace animspec {
namespace {

/// An animator may bend a joint against its hinge, and a small correction must not flip it.
Limb bent_as_it_is(const PoseView& pose, Limb leg, const Vec3& ankle) {
    if (leg.lower == kNoBone || !leg.folds.empty()) return leg;
    const TwoBones bones = leg.in_world(pose);
    if (bones.flexion() < -bones.flexion_for((ankle - bones.root).norm()) / 2)
        leg.hinge_local = -leg.hinge_local;
    return leg;
}

}  // namespace

Foot foot_in(const PoseView& pose, const Leg& leg) {
    const Quat turn = turn_from_rest(pose, leg.end);
    const bool has_toe = leg.end != kNoBone && leg.toe != kNoBone;
    return {leg.tip(pose), turn,
            has_toe ? turn.conjugate() * turn_from_rest(pose, leg.toe) : Quat::Identity()};
}

SolePoints sole_of(const Body& body, const Leg& leg, const Foot& foot) {
    SolePoints sole = sole_points(body, leg);
    if (leg.toe != kNoBone) {
        const Vec3& joint = body.skeleton().rest_position(leg.toe);
        for (const int point : {1, 2}) sole.points[point] = joint + foot.bend * (sole.points[point] - joint);
    }
    return sole.placed(foot.turn, foot.ankle - foot.turn * leg.ankle);
}

void put_foot(PoseEditor& pose, const Leg& leg, const Foot& foot, double follows, bool keeps_bend) {
    const Skeleton& skeleton = pose.skeleton();
    reach_for(pose, keeps_bend ? bent_as_it_is(pose, leg, foot.ankle) : static_cast<const Limb&>(leg),
              foot.ankle, foot.lifted);
    if (leg.end == kNoBone) return;
    if (leg.lower != kNoBone && follows > 0) {
        const Vec3 line = direction_or(foot.ankle - pose.position(leg.upper), -CharacterSpace::up());
        roll_limb(pose, leg,
                  follows * knee_roll_toward_foot(skeleton, leg, line, leg.in_world(pose).hinge, foot.turn));
    }
    pose.set_world_rotation(leg.end, foot.turn * skeleton.rest_world()[leg.end].rotation);
    if (leg.toe == kNoBone) return;
    const Quat toes = foot.turn * foot.bend * skeleton.rest_world()[leg.toe].rotation;
    // Toes that need no change get no track.
    if (std::abs(toes.dot(pose.world(leg.toe).rotation)) < 1 - 1e-12) pose.set_world_rotation(leg.toe, toes);
}

double drop_for_span(const Vec3& hip, const Vec3& ankle, double span) {
    return hip.y() - ankle.y() -
           std::sqrt(std::max(0.0, span * span - horizontal(ankle - hip).squaredNorm()));
}

std::vector<double> drops_to_reach(const Body& body, const Clip& clip, const Samples& samples,
                                   const Feet& feet, const std::vector<double>& stepping) {
    constexpr double kSettleSeconds = 0.2;
    constexpr double kDeepestShare = 0.6;
    constexpr double kDeepestSprawl = 0.25;  // Its belly is near the ground already.
    std::vector<double> least(samples.size());
    PoseView pose(body.skeleton(), clip);
    for (int i = 0; i < samples.size(); ++i) {
        pose.go_to(samples.moments[i]);
        for (std::size_t index = 0; index < feet.size(); ++index) {
            const Leg& leg = body.legs[index];

            const Vec3& hip = pose.position(leg.upper);
            const double gentle = kStraightestStep * leg.reach(pose);
            const double span =
                std::lerp(std::max((leg.tip(pose) - hip).norm(), gentle), gentle, stepping[i]);
            const double deepest = leg.sprawls ? kDeepestSprawl * body.hip_height : kDeepestShare * gentle;
            least[i] = std::max(least[i], std::min(drop_for_span(hip, feet[index][i].ankle, span), deepest));
        }
    }
    return least_offsets_above(least, {}, {kSettleSeconds * samples.fps, samples.cyclic});
}

}  // namespace animspec
