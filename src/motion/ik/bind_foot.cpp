#include "motion/ik/binding.hpp"

namespace animspec {
namespace {

const FootSystemSpec* system_for(Binder& binder, const ChainPlan& plan, const Chain& chain) {
    for (const FootSystemSpec& system : binder.spec.rig_setup.foot_systems) {
        const BoneMatch foot = system.foot ? binder.match(system.foot->value) : BoneMatch{};
        const bool has_foot = foot.kind == BoneMatch::Kind::Found &&
                              (foot.bone == chain.limb.end || foot.bone == chain.last_bone());
        if (has_foot || (system.control && system.control->value == plan.spec.target.name->value))
            return &system;
    }
    return nullptr;
}

/// Specs give pivots in three ways, and only one of them puts the point on the sole.
Vec3 written_pivot(const Binder& binder, const FootSystemSpec::Pivot& pivot, const Vec3& ankle,
                   const Vec3& derived) {
    if (!pivot.place) return derived;
    const Vec3 given = binder.world_vector(*pivot.place);
    Vec3 best = given;
    for (const Vec3& reading :
         {Vec3(given - ankle), Vec3(given + Vec3(0, binder.body.ground - ankle.y(), 0))}) {
        if ((reading - derived).norm() < (best - derived).norm()) best = reading;
    }
    return best;
}

/// For a foot that the rig's anatomy does not know: level with the ground, from under the ankle to the tip.
Sole guessed_sole(const Body& body, BoneIndex foot, BoneIndex toe) {
    const Vec3& ankle = body.skeleton().rest_position(foot);
    const auto lowered = [&body](const Vec3& point) {
        return Vec3(point.x(), std::min(point.y(), body.ground), point.z());
    };
    const Vec3 ball = body.tip(foot).value_or(ankle);
    return {lowered(ankle), lowered(ball), lowered(toe == kNoBone ? ball : body.tip(toe).value_or(ball))};
}

}  // namespace

const FootSystemSpec* bind_foot(Binder& binder, const ChainPlan& plan, Chain& chain) {
    const Body& body = binder.body;
    const FootSystemSpec* system = system_for(binder, plan, chain);
    const BoneIndex end = chain.limb.end;
    const Leg* leg =
        chain.leg && end != kNoBone && body.legs[*chain.leg].end == end ? &body.legs[*chain.leg] : nullptr;
    if (end == kNoBone || (leg == nullptr && system == nullptr)) return system;

    ChainFoot& foot = chain.foot.emplace();
    if (leg != nullptr) foot.toe = leg->toe;
    if (system != nullptr && system->toe_bone)
        foot.toe = binder.exact_bone(*system->toe_bone).value_or(kNoBone);
    const Vec3& ankle = body.skeleton().rest_position(end);
    const Sole sole = leg != nullptr ? leg->sole : guessed_sole(body, end, foot.toe);
    foot.pivots = pivots_of(body, sole, ankle, foot.toe);
    if (system == nullptr) return nullptr;

    foot.pivots.heel = written_pivot(binder, system->heel, ankle, foot.pivots.heel);
    foot.pivots.ball = written_pivot(binder, system->ball, ankle, foot.pivots.ball);
    foot.pivots.toe_tip = written_pivot(binder, system->toe, ankle, foot.pivots.toe_tip);
    foot.roll = {radians(system->roll.min), radians(system->roll.max)};
    foot.bank = {radians(system->bank.min), radians(system->bank.max)};
    return system;
}

}  // namespace animspec
