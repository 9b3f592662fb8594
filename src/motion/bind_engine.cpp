// Binds what readies a clip for an engine: root motion, events, and an additive clip's reference.
#include "motion/binder.hpp"
#include "motion/stages.hpp"

namespace animspec {
namespace {

void bind_root_motion(Binder& binder) {
    const auto& written = binder.spec.root_motion;
    if (!written) return;
    const auto [root, body] = binder.program.carriers;
    const RootMotionKind kind = written->value.kind;
    if ((kind != RootMotionKind::Velocity && body == kNoBone) ||
        (kind != RootMotionKind::InPlace && root == kNoBone)) {
        binder.diagnostics.add(Code::InvalidRig, written->origin,
                               body == kNoBone
                                   ? "root motion needs hips, and none were found on this rig"
                                   : "root motion needs a node above the hips, and this rig has none",
                               R"(name the bones in "bone_map", as "Root" and "Hips")");
        return;
    }
    binder.program.root_motion = {kind, binder.world_vector(written->value.velocity)};
    if (kind != RootMotionKind::InPlace) binder.program.named.add(root, Channel::Translation);
}

Pose reference_pose(const Binder& binder, const Name& name) {
    Program still = binder.program;
    still.curves.clear();
    still.waves.clear();
    for (const auto& [target, entry] : binder.poses.at(name.value).entries) {
        still.curves.push_back({target.bone, KeyCurve<9>::constant(entry.numbers)});
        still.named.add(target.bone, Channel::Rotation);
    }
    Clip clip{.poses = {still.neutral().pose}};
    apply_poses_and_waves(still, clip);
    return clip.poses.front();
}

}  // namespace

void bind_engine_keys(Binder& binder) {
    const Spec& spec = binder.spec;
    Program& program = binder.program;
    bind_root_motion(binder);
    for (const EventSpec& event : spec.events) program.events.push_back({event.frame, event.name});
    program.additive = spec.additive && spec.additive->enabled;
    if (program.additive && spec.additive->reference)
        program.additive_reference = reference_pose(binder, *spec.additive->reference);
}

}  // namespace animspec
