// The last stages, which treat the clip as a whole.
#include <algorithm>
#include <set>

#include "animspec/base/text.hpp"
#include "bake/stages.hpp"

namespace animspec {
namespace {

/// Exporters leave scales such as 0.9999 behind; a hundredth is where shear starts to show.
constexpr double kMostUnevenness = 0.01;

/// The joints that no other joint carries or, in a rig without a skin, its topmost nodes.
std::vector<BoneIndex> topmost_bones(const Skeleton& skeleton) {
    std::vector<BoneIndex> topmost;
    for (BoneIndex bone = 0; bone < skeleton.size();) {
        const bool counts = skeleton.is_posable(bone);
        if (counts) topmost.push_back(bone);
        bone = counts ? skeleton.subtree_end(bone) : bone + 1;
    }
    return topmost;
}

/// The topmost of the unevenly scaled nodes right above a bone, or `kNoBone`.
BoneIndex uneven_node_above(const Skeleton& skeleton, BoneIndex bone) {
    BoneIndex culprit = kNoBone;
    for (BoneIndex above = skeleton.parent(bone);
         above != kNoBone && skeleton.rest_world()[above].unevenness() > kMostUnevenness;
         above = skeleton.parent(above)) {
        culprit = above;
    }
    return culprit;
}

/// The first pose, where the clip's travel has taken it.
Pose closing_pose(const Program& program, const Clip& clip, bool travels) {
    Pose closing = clip.poses.front();
    const auto [root, body] = program.carriers;
    if (travels && root != kNoBone) closing[root] = clip.poses.back()[root];
    if (travels && body != kNoBone && program.source && program.source->travels) {
        closing[body].translation += across(clip.poses.back()[body].translation - closing[body].translation,
                                            program.bases[body].up.normalized());
    }
    return closing;
}

Origin first_mention(const Program& program, BoneIndex bone) {
    for (const BoneCurve& curve : program.curves) {
        if (curve.bone == bone) return curve.origins.front().key();
    }
    return program.origin;
}

}  // namespace

bool ever_turns(const Clip& clip, BoneIndex bone, const Quat& from) {
    return std::any_of(clip.poses.begin(), clip.poses.end(),
                       [&](const Pose& pose) { return angle_between(pose[bone].rotation, from) > 1e-6; });
}

bool same_pose(const Pose& a, const Pose& b) {
    return std::equal(a.begin(), a.end(), b.begin(), [](const Transform& one, const Transform& other) {
        return angle_between(one.rotation, other.rotation) < 1e-6 &&
               (one.scale - other.scale).norm() < 1e-6 &&
               (one.translation - other.translation).norm() <= 1e-6 * (1 + one.translation.norm());
    });
}

void close_small_gap(const Program& program, Clip& clip) {
    if (!program.loop || !program.source) return;
    constexpr double kLargestTurn = radians(20);
    constexpr double kLargestMove = 0.05;
    const Pose closing = closing_pose(program, clip, program.source->travels);
    const Pose end = clip.poses.back();
    for (std::size_t bone = 0; bone < end.size(); ++bone) {
        const double most_move = kLargestMove * program.body_scale() * program.bases[bone].up.norm();
        if (angle_between(end[bone].rotation, closing[bone].rotation) > kLargestTurn ||
            (end[bone].translation - closing[bone].translation).norm() > most_move)
            return;
    }
    for (const Moment moment : clip.moments()) {
        const double share = static_cast<double>(moment.frame) / clip.last_frame();
        Pose& pose = clip.at(moment);
        for (std::size_t bone = 0; bone < end.size(); ++bone) {
            pose[bone].rotation =
                slerp(Quat::Identity(), closing[bone].rotation * end[bone].rotation.conjugate(), share) *
                pose[bone].rotation;
            pose[bone].translation += share * (closing[bone].translation - end[bone].translation);
            pose[bone].scale += share * (closing[bone].scale - end[bone].scale);
        }
    }
}

void close_loop(const Program& program, Baked& baked) {
    if (!program.loop) return;
    Clip& clip = baked.clip;
    Pose closing = closing_pose(program, clip, program.travels());
    baked.seam_was_open = !clip.snaps_at(clip.last_frame()) && !same_pose(clip.poses.back(), closing);

    if (baked.seam_was_open) clip.snaps.push_back({clip.last_frame(), clip.poses.back()});
    clip.poses.back() = std::move(closing);
}

void apply_ground_offset(const Program& program, Clip& clip) {
    if (program.ground_offset == 0) return;
    const std::vector<BoneIndex> topmost = topmost_bones(program.skeleton());
    PoseEditor editor(program.skeleton(), clip.poses.front());
    for (const Moment moment : clip.moments()) {
        editor.edit(clip.at(moment));
        for (const BoneIndex bone : topmost) editor.move(bone, program.ground_offset * CharacterSpace::up());
    }
}

void check_for_shear(const Program& program, const Clip& clip, Diagnostics& diagnostics) {
    const Skeleton& skeleton = program.skeleton();
    std::set<BoneIndex> reported;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex culprit = uneven_node_above(skeleton, bone);
        // A clip that the rig came with shears as its maker saw it do.
        if ((program.source && !program.named.has_any(bone)) || culprit == kNoBone ||
            reported.contains(culprit) || !ever_turns(clip, bone, skeleton[bone].rest.rotation))
            continue;
        reported.insert(culprit);
        const Vec3& scale = skeleton[culprit].rest.scale;
        diagnostics.add(
            Code::InvalidRig, first_mention(program, bone),
            "the node " + in_quotes(skeleton.label(culprit)) + " is scaled unevenly (" +
                join({format_number(scale.x()), format_number(scale.y()), format_number(scale.z())}, ", ") +
                "), so turning " + in_quotes(skeleton.label(bone)) + " below it would distort the mesh",
            "apply that node's scale in your modelling tool, and export the rig again");
    }
}

}  // namespace animspec
