// The stages that make a loop meet itself.
#include <algorithm>

#include "motion/stages.hpp"

namespace animspec {
namespace {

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

}  // namespace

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

}  // namespace animspec
