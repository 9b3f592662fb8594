#include "motion/travel/loop.hpp"

#include <algorithm>

#include "motion/passes.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

constexpr double kLargestMorphGap = 0.2;

bool same_transform(const Transform& one, const Transform& other) {
    return angle_between(one.rotation, other.rotation) < 1e-6 && (one.scale - other.scale).norm() < 1e-6 &&
           (one.translation - other.translation).norm() <= 1e-6 * (1 + one.translation.norm());
}

/// A clip that leaves out its closing frame ends one more of its own steps short, however quick those are.
bool is_small_gap(const Body& body, const Clip& clip, const Pose& closing) {
    const Pose before = clip.pose({std::max(clip.last_frame() - 1, 0)});
    const Pose end = clip.pose({clip.last_frame()});
    constexpr double kLargestTurn = radians(20);
    constexpr double kLargestMove = 0.05;
    const PoseView rest(body.skeleton(), body.skeleton().rest_pose());
    for (BoneIndex bone = 0; bone < body.skeleton().size(); ++bone) {
        const Vec3 move =
            rest.parent_world(bone).linear * (end[bone].translation - closing[bone].translation);
        const Vec3 step = rest.parent_world(bone).linear * (end[bone].translation - before[bone].translation);
        if (angle_between(end[bone].rotation, closing[bone].rotation) > kLargestTurn ||
            move.norm() > std::max(kLargestMove * body.scale(), 1.5 * step.norm()))
            return false;
    }
    return true;
}

double gap_of_morph(const Clip& clip, int morph) {
    return clip.morph_offset(morph, {0}) - clip.morph_offset(morph, {clip.last_frame()});
}

/// A different pose or face at the last frame becomes a snap.
void close_loop(const Program& program, Baked& baked) {
    Clip& clip = baked.clip;
    const Trajectory kept = program.keeps_travel ? baked.trajectory : Trajectory{};
    const std::vector<int> morphs = clip.morphs();
    const bool face_jumps = std::any_of(morphs.begin(), morphs.end(), [&clip](int morph) {
        return std::abs(gap_of_morph(clip, morph)) > 1e-5;
    });
    baked.seam_was_open =
        !clip.snaps_at(clip.last_frame()) && (face_jumps || !meets_itself(*program.body, clip, kept));
    if (baked.seam_was_open) clip.add_snap(clip.last_frame());
    for (const int morph : morphs)
        clip.set_morph_offset(morph, {clip.last_frame()}, clip.morph_offset(morph, {0}));
    clip.set_pose({clip.last_frame()}, closing_pose(*program.body, clip, kept));
}

}  // namespace

Pose closing_pose(const Body& body, const Clip& clip, const Trajectory& trajectory) {
    return moved_rigidly(body, trajectory.carrier, trajectory.lap(), clip.pose({0}));
}

bool meets_itself(const Body& body, const Clip& clip, const Trajectory& trajectory) {
    const Pose end = clip.pose({clip.last_frame()});
    return std::equal(end.begin(), end.end(), closing_pose(body, clip, trajectory).begin(), same_transform);
}

void close_small_gap(const Body& body, Take& take) {
    Clip& clip = take.clip;
    const Pose closing = closing_pose(body, clip, take.trajectory);
    if (!is_small_gap(body, clip, closing)) return;
    const std::vector<Moment> moments = clip.moments();
    for (const int morph : clip.morphs()) {
        const double gap = gap_of_morph(clip, morph);
        if (std::abs(gap) > kLargestMorphGap) continue;
        for (const Moment moment : moments)
            clip.set_morph_offset(morph, moment,
                                  clip.morph_offset(morph, moment) + gap * moment.frame / clip.last_frame());
    }
    spread_gap(closing, clip);
}

void spread_gap(const Pose& closing, Clip& clip) {
    const Pose end = clip.pose({clip.last_frame()});
    const std::vector<Moment> moments = clip.moments();
    for (BoneIndex bone = 0; bone < clip.bone_count(); ++bone) {
        if (closing[bone] == end[bone]) continue;
        const Quat turn = closing[bone].rotation * end[bone].rotation.conjugate();
        for (const Moment moment : moments) {
            const double share = static_cast<double>(moment.frame) / clip.last_frame();
            const Transform local = clip.local(bone, moment);
            clip.set_local(bone, moment,
                           {slerp(Quat::Identity(), turn, share) * local.rotation,
                            local.translation + share * (closing[bone].translation - end[bone].translation),
                            local.scale + share * (closing[bone].scale - end[bone].scale)});
        }
    }
}

Pass loop_pass(Binder& binder) {
    return binder.program.loop ? close_loop : Pass();
}

}  // namespace animspec
