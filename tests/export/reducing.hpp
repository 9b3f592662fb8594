// Skeletons, clips and measures for the tests of key reduction.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "anim/error.hpp"
#include "export/reduce.hpp"
#include "support/dice.hpp"

namespace animspec::test::reducing {

/// An armature node with `scale`, and under it a chain whose bones are 20 cm long in the world.
inline Skeleton scaled_chain(int length, const Vec3& scale = Vec3::Ones()) {
    std::vector<Bone> bones(length + 1);
    bones[0].rest.scale = scale;
    for (int i = 1; i <= length; ++i) {
        bones[i].parent = i - 1;
        bones[i].rest.translation = Vec3(0, 0.2 / std::abs(scale.y()), 0);
    }
    return Skeleton(bones);
}

inline Skeleton random_tree(Dice& dice, int size) {
    std::vector<Bone> bones(size);
    for (int i = 1; i < size; ++i) {
        BoneIndex parent = i - 1;
        while (parent > 0 && dice.between(0, 1) < 0.25) parent = bones[parent].parent;
        bones[i].parent = parent;
        bones[i].rest = {dice.rotation(), dice.point(0.3)};
        if (dice.between(0, 1) < 0.15) bones[i].rest.scale = Vec3(-1.3, 0.8, 1);
    }
    return Skeleton(bones);
}

inline Clip clip_of(const Skeleton& skeleton, int last_frame,
                    const std::function<void(int, Pose&)>& pose_at) {
    Clip clip(skeleton.rest_pose(), last_frame);
    for (int frame = 0; frame <= last_frame; ++frame) {
        Pose pose = skeleton.rest_pose();
        pose_at(frame, pose);
        clip.set_pose({frame}, pose);
    }
    return clip;
}

/// Slow waves on most rotations and on some translations and scales.
inline Clip waving(const Skeleton& skeleton, int last_frame, Dice& dice) {
    Clip clip = clip_of(skeleton, last_frame, [](int, Pose&) {});
    for (BoneIndex bone = 1; bone < skeleton.size(); ++bone) {
        const Vec3 axis = dice.direction();
        const double rate = dice.between(0.005, 0.04);
        const double phase = dice.between(0, 6);
        const double kind = dice.between(0, 1);
        for (int frame = 0; frame <= last_frame; ++frame) {
            const double wave = std::sin(rate * frame + phase);
            Transform local = skeleton[bone].rest;
            if (kind < 0.7) local.rotation *= turn_about(axis, 0.2 * wave);
            if (kind < 0.15) local.translation += 0.2 * wave * local.translation.norm() * axis;
            if (kind > 0.6 && kind < 0.8) local.scale += 0.1 * wave * axis;
            clip.set_local(bone, {frame}, local);
        }
    }
    return clip;
}

inline std::vector<Track> reduced(const Skeleton& skeleton, const Clip& clip, double tolerance_m) {
    return reduce(skeleton, clip, moving_channels(skeleton, clip), {tolerance_m});
}

inline double worst_error(const Skeleton& skeleton, const Clip& clip, const std::vector<Track>& tracks) {
    double worst = 0;
    for (int frame = 0; frame <= clip.last_frame(); ++frame) {
        const Pose played = sample(skeleton, tracks, static_cast<float>(frame / clip.fps));
        worst = std::max(worst, pose_error(skeleton, clip.pose({frame}), played).distance_m);
    }
    return worst;
}

inline std::size_t key_count(const std::vector<Track>& tracks) {
    std::size_t count = 0;
    for (const Track& track : tracks) count += track.times.size();
    return count;
}

inline bool rises_strictly(const std::vector<float>& times) {
    return std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) == times.end();
}

/// Bone 1 steps 1 m sideways at `snap_frame`, while bone 2 turns steadily.
inline Clip snapping(const Skeleton& skeleton, int last_frame, int snap_frame) {
    Clip clip = clip_of(skeleton, last_frame, [&](int frame, Pose& pose) {
        pose[1].translation.x() = frame >= snap_frame ? 1 : 0;
        pose[2].rotation = turn_about(Vec3::UnitZ(), 0.2 * frame / last_frame);
    });
    clip.add_snap(snap_frame);
    clip.set_local(1, {snap_frame, true}, clip.local(1, {0}));
    return clip;
}

}  // namespace animspec::test::reducing
