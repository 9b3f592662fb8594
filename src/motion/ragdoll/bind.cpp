#include "base/text.hpp"
#include "motion/passes.hpp"
#include "motion/ragdoll/ragdoll.hpp"

namespace animspec {

Pass ragdoll_pass(Binder& binder) {
    constexpr double kPersonKg = 70;
    constexpr double kHardestKick = 50;
    if (!binder.spec.ragdoll) return {};
    const RagdollSpec& spec = *binder.spec.ragdoll;
    Program& program = binder.program;
    ragdoll::Ragdoll limp{spec.start_frame.value};
    if (program.loop) {
        binder.diagnostics.add(Code::InvalidValue, spec.origin.key(),
                               "a ragdoll never comes back to its first pose, so it cannot loop",
                               R"(remove "loop" or "ragdoll")");
    }
    if (program.body->pelvis == kNoBone) {
        binder.diagnostics.add(Code::InvalidValue, spec.origin.key(),
                               "a ragdoll needs a rig with hips or legs", R"(name the hips in "bone_map")");
    }
    if (limp.start_frame < 0 || limp.start_frame >= program.last_frame) {
        binder.diagnostics.add(Code::InvalidValue, spec.start_frame.origin,
                               "the ragdoll starts at frame " + std::to_string(limp.start_frame) +
                                   ", which leaves it no part of the clip",
                               "start it at a frame from 0 to " + std::to_string(program.last_frame - 1));
    }
    if (const std::optional<BoundBone> struck = spec.bone ? binder.bone(*spec.bone) : std::nullopt)
        limp.struck = struck->bone;
    if (spec.impulse)
        limp.kick = binder.body.space.to_world(to_vector(*spec.impulse)) / spec.mass.value_or(kPersonKg);
    if (limp.kick.norm() > kHardestKick) {
        binder.diagnostics.add(Code::InvalidValue, spec.origin.key(),
                               "this impulse would throw the body at over " + format_number(kHardestKick, 0) +
                                   " metres a second",
                               "120 newton seconds knock down a person of 70 kg");
    }
    if (!binder.simulator)
        binder.diagnostics.add(Code::InvalidValue, spec.origin.key(), "a ragdoll needs a physics engine");
    program.limp_after = limp.start_frame;
    return [limp, simulator = binder.simulator](const Program& bound, Take& take) {
        ragdoll::go_limp(bound, limp, simulator, take.clip);
    };
}

}  // namespace animspec
