#include "motion/bind.hpp"

#include <algorithm>
#include <cmath>

#include "anim/resample.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

BoneBasis basis_of(const Binder& binder, BoneIndex bone) {
    const Neutral& neutral = binder.program.neutral();
    const BoneIndex parent = binder.body.skeleton().parent(bone);
    const WorldTransform above = parent == kNoBone ? WorldTransform{} : neutral.world[parent];
    const Mat3 to_parent =
        above.linear.determinant() == 0 ? Mat3::Zero().eval() : above.linear.inverse().eval();
    BoneBasis basis{.up = to_parent * CharacterSpace::up()};
    if (binder.has_local_axes()) {
        basis.location_to_parent = neutral.pose[bone].rotation.toRotationMatrix();
        basis.axes = {basis.location_to_parent.col(0), basis.location_to_parent.col(1),
                      basis.location_to_parent.col(2)};
        return basis;
    }
    basis.axes = above.rotation.conjugate() * neutral.axes[bone];
    basis.location_to_parent.col(0) = to_parent * binder.body.space.right();
    basis.location_to_parent.col(1) = to_parent * binder.body.space.forward;
    basis.location_to_parent.col(2) = basis.up;
    return basis;
}

void bind_timing(Binder& binder) {
    if (binder.spec.gait) return bind_gait(binder);
    if (binder.source) {
        bind_length(binder, binder.source->length, binder.spec.source->origin);
    } else {
        bind_length(binder, 1, binder.spec.origin);
    }
}

void bind_everything(Binder& binder, const ClipLoader& loader) {
    const Spec& spec = binder.spec;
    const Body& body = binder.body;
    Program& program = binder.program;
    program.body = &body;
    program.origin = spec.origin;
    program.neutral_kind =
        spec.conventions.neutral.value_or(binder.has_local_axes() ? NeutralKind::Rest : body.usual_neutral());
    program.named = ChannelSet(body.skeleton().size());
    program.ground_offset =
        binder.length(spec.ground_offset.value_or(0) + spec.conventions.ground_offset.value_or(0));
    for (BoneIndex bone = 0; bone < body.skeleton().size(); ++bone)
        program.bases.push_back(basis_of(binder, bone));

    program.fps = spec.fps;
    program.loop = spec.loop;

    bind_sources(binder, loader);
    bind_ground(binder);
    bind_timing(binder);
    bind_pose_table(binder);
    bind_poses(binder);
    bind_additive(binder);
    bind_waves(binder);

    bind_constraints(binder);
    bind_root_motion(binder);
    bind_props(binder);
    bind_drivers(binder);
    bind_held_volumes(binder);
    bind_passes(binder);
}

void note_doubts(Binder& binder) {
    if (!binder.met_a_doubtful_role && !binder.program.places_feet && !binder.retargets) return;
    std::optional<Diagnostic> note = doubts_about(binder.body);
    if (!note) return;
    note->origin = binder.spec.origin;
    binder.diagnostics.add(std::move(*note));
}

}  // namespace

bool bind_length(Binder& binder, double frames, const Origin& origin) {
    const auto& stated = binder.spec.duration_frames;
    const int last = stated ? stated->value : static_cast<int>(std::clamp(std::round(frames), 1.0, 1e9));
    binder.program.last_frame = last;
    constexpr int kMorphsAsLargeAsABone = 20;
    const int face_size = static_cast<int>(binder.body.morphs().size()) / kMorphsAsLargeAsABone;
    const int bone_count = std::max(binder.body.skeleton().size() + face_size, 10);
    if (static_cast<double>(last) * bone_count <= kMostBoneFrames) return true;
    binder.diagnostics.add(
        Code::LimitExceeded, stated ? stated->origin : origin,
        count_of(last, "frame") + " are too many to bake",
        "a clip for this rig may have up to " + format_number(kMostBoneFrames / bone_count, 0));
    return false;
}

Program bind(const Spec& spec, const Body& body, Diagnostics& diagnostics, const ClipLoader& loader,
             const Simulator& simulator, const PropLoader& load_prop) {
    Binder binder(spec, body, diagnostics);
    binder.simulator = simulator;
    binder.load_prop = load_prop;
    if (has_misleading_names(body)) {
        // Only binding meets every name. A spec that has one of this rig's own was written for its bones.
        Diagnostics unreported = diagnostics;
        Binder trial(spec, body, unreported);
        trial.simulator = simulator;
        bind_everything(trial, loader);
        binder.names_mean_roles = !trial.met_a_name_of_the_rig;
    }
    bind_everything(binder, loader);
    note_doubts(binder);
    return std::move(binder.program);
}

}  // namespace animspec
