#include <algorithm>

#include "motion/passes.hpp"

namespace animspec {
namespace {

bool follows_a_target(const Program& program, BoneIndex bone) {
    return std::any_of(
        program.rigging.drivers.begin(), program.rigging.drivers.end(), [&](const Driver& driver) {
            const auto* chain = std::get_if<Chain>(&driver);
            if (chain == nullptr) return std::get<Aim>(driver).bone == bone;
            return chain->follows_target() && program.skeleton().carries(chain->limb.upper, bone) &&
                   program.skeleton().carries(bone, chain->limb.tip_bone);
        });
}

void draw_to_rest(const Program& program, const Constraint& constraint, Clip& clip) {
    const Quat rest = constraint.rest_turn * program.neutral().pose[constraint.bone].rotation;
    for (const Moment moment : clip.moments()) {
        const Quat rotation = clip.local(constraint.bone, moment).rotation;
        clip.set_rotation(constraint.bone, moment, slerp(rotation, rest, constraint.stiffness));
    }
}

Clamp clamp_bone(const Program& program, const Constraint& constraint, Clip& clip) {
    const Quat& neutral = program.neutral().pose[constraint.bone].rotation;
    Clamp clamp{constraint.bone, std::vector<double>(clip.frame_count())};
    for (const Moment moment : clip.moments()) {
        const Quat rotation = clip.local(constraint.bone, moment).rotation;
        const Vec3 angles = angles_of(constraint.axes, rotation * neutral.conjugate(), constraint.limits);
        const Vec3 allowed = constraint.limits.clamp(angles);
        if ((allowed - angles).norm() < 1e-9) continue;
        const Quat clamped = turn_of(constraint.axes, allowed) * neutral;
        clip.set_rotation(constraint.bone, moment, clamped);
        clamp.lost_deg[moment.frame] = degrees(angle_between(rotation, clamped));
    }
    return clamp;
}

void constrain_poses(const Program& program, Baked& baked) {
    for (const Constraint& constraint : program.rigging.constraints) {
        if (constraint.stiffness == 0) baked.clamps.push_back(clamp_bone(program, constraint, baked.clip));
        if (constraint.stiffness > 0 && !follows_a_target(program, constraint.bone))
            draw_to_rest(program, constraint, baked.clip);
    }
}

void constrain_results(const Program& program, Baked& baked) {
    for (const Constraint& constraint : program.rigging.constraints) {
        if (constraint.stiffness > 0 && follows_a_target(program, constraint.bone))
            draw_to_rest(program, constraint, baked.clip);
        if (constraint.stiffness == 0) clamp_bone(program, constraint, baked.clip);
    }
}

}  // namespace

Pass constrain_poses_pass(Binder& binder) {
    return binder.program.rigging.constraints.empty() ? Pass() : constrain_poses;
}

Pass constrain_results_pass(Binder& binder) {
    return binder.program.rigging.constraints.empty() ? Pass() : constrain_results;
}

}  // namespace animspec
