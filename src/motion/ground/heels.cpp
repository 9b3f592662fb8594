// A heel comes up when its ankle can bend no further, as a short leg's soon must in a crouch.
#include "body/foot_roll.hpp"
#include "motion/ground/foot.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

/// How far the toes are lifted beyond what the ankle allows, less a little to spare.
double overbend(const JointRange& ankle, const PoseView& pose) {
    const Vec3 angles = ankle.angles_in(pose) + Vec3(radians(4), 0, 0);
    return std::max(angles.x() - ankle.within(angles).x(), 0.0);
}

void raise_heel(const Body& body, const Leg& leg, const JointRange& ankle, PoseEditor& pose) {
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round) {
        const double roll = overbend(ankle, pose);
        if (roll < 1e-4) return;
        const FootPivots pivots = pivots_of(body, leg.sole, leg.ankle, leg.toe);
        // Raising the ankle also tilts the shin back, which does the rest.
        const Quat turn = turn_about(pitch_axis_of(pivots, body.space), 0.7 * roll);
        const Foot foot = foot_in(pose, leg);
        put_foot(pose, leg,
                 {foot.ankle + foot.turn * (pivots.ball - turn * pivots.ball), foot.turn * turn,
                  turn.conjugate() * foot.bend},
                 0, true);
    }
}

void raise_heels(const Program& program, Baked& baked) {
    const Body& body = *program.body;
    PoseEditor pose(body.skeleton(), baked.clip);
    for (const Moment moment : baked.clip.moments()) {
        pose.go_to(moment);
        for (const Leg& leg : body.legs) {
            if (const JointRange* ankle = range_of(body, leg.end)) raise_heel(body, leg, *ankle, pose);
        }
    }
}

}  // namespace

Pass heels_pass(Binder& binder) {
    if (!binder.steps && (!binder.program.ground_contact || binder.source)) return {};
    return raise_heels;
}

}  // namespace animspec
