#include "formats/import/motion.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::importing {
namespace {

constexpr double kRoundingNoise = 1e-5;

Transform key_at(const Track& track, std::size_t key) {
    Transform transform;
    set_value(transform, track.channel, track.element(key));
    transform.rotation.normalize();
    return transform;
}

bool agree_in(Channel channel, const Transform& a, const Transform& b) {
    if (channel == Channel::Rotation) return angle_between(a.rotation, b.rotation) < kRoundingNoise;
    const ChannelValue first = value_of(a, channel);
    return (first - value_of(b, channel)).norm() <= kRoundingNoise * std::max(first.norm(), 0.1);
}

/// A channel without a track shows the node's own transform, which is not the rest where a bind pose is.
void hold_unkeyed_channels(Animation& clip, const std::vector<Bone>& bones, const RawScene& scene) {
    ChannelSet keyed(static_cast<int>(bones.size()));
    for (const Track& track : clip.tracks) keyed.add(track.bone, track.channel);
    for (BoneIndex bone = 0; bone < static_cast<int>(bones.size()); ++bone) {
        const Transform own = decompose(scene.nodes[bones[bone].node].local);
        for (const Channel channel : kChannels) {
            if (keyed.has(bone, channel) || agree_in(channel, own, bones[bone].rest)) continue;
            clip.tracks.push_back(constant_track(bone, channel, own));
        }
    }
}

/// Formats round their frame times: 0.0083333 s means 120 frames a second.
Value rate_as_meant(double fps) {
    const double whole = std::round(fps);
    if (whole < 1e6 && std::abs(fps - whole) < 5e-4 * whole) return static_cast<int>(whole);
    return std::round(fps * 1000) / 1000;
}

void align_hemispheres(Track& track) {
    for (std::size_t at = 4; at < track.values.size(); at += 4) {
        Eigen::Map<Eigen::Vector4f> key(&track.values[at]);
        if (key.dot(Eigen::Vector4f(&track.values[at - 4])) < 0) key = -key;
    }
}

}  // namespace

Transform decompose(const Affine& affine) {
    const Mat3 linear = affine.linear();
    Transform transform{.translation = affine.translation(), .scale = linear.colwise().norm().transpose()};
    if (transform.scale.minCoeff() < 1e-12) return transform;
    if (linear.determinant() < 0) transform.scale = -transform.scale;
    transform.rotation = Quat(Mat3(linear * transform.scale.cwiseInverse().asDiagonal())).normalized();
    return transform;
}

Motion gather_motion(const RawScene& scene, const Pose& rest, const std::vector<bool>& kept) {
    Motion motion;
    std::vector<BoneIndex> bone_of(scene.nodes.size(), kNoBone);
    for (int node = 0; node < static_cast<int>(scene.nodes.size()); ++node) {
        if (!kept[node]) continue;
        const int parent = scene.nodes[node].parent;
        bone_of[node] = static_cast<int>(motion.bones.size());
        motion.bones.push_back({.name = scene.nodes[node].name,
                                .parent = parent < 0 ? kNoBone : bone_of[parent],
                                .rest = rest[node],
                                .node = node,
                                .is_joint = true});
    }
    for (const RawClip& raw : scene.clips) {
        Animation clip{.name = raw.name};
        if (raw.fps > 0) clip.extras = Value::Dict{{"fps", rate_as_meant(raw.fps)}};
        for (const Track& track : raw.tracks) {
            if (kept[track.bone]) clip.tracks.emplace_back(track).bone = bone_of[track.bone];
        }
        if (clip.tracks.empty()) continue;
        hold_unkeyed_channels(clip, motion.bones, scene);
        motion.clips.push_back(std::move(clip));
    }
    return motion;
}

void change_locals(Motion& motion, const std::function<void(BoneIndex, Transform&)>& change) {
    for (BoneIndex bone = 0; bone < static_cast<int>(motion.bones.size()); ++bone)
        change(bone, motion.bones[bone].rest);
    for (Animation& clip : motion.clips) {
        for (Track& track : clip.tracks) {
            for (std::size_t key = 0; key < track.times.size(); ++key) {
                Transform local = key_at(track, key);
                change(track.bone, local);
                track.set_element(key, value_of(local, track.channel));
            }
        }
    }
}

void turn_world(Motion& motion, const Quat& turn) {
    change_locals(motion, [&](BoneIndex bone, Transform& local) {
        if (motion.bones[bone].parent != kNoBone) return;
        local.rotation = turn * local.rotation;
        local.translation = turn * local.translation;
    });
}

void rescale(Motion& motion, double factor) {
    std::vector<double> own;
    std::vector<double> above;
    for (Bone& bone : motion.bones) {
        const double even = std::cbrt(std::abs(bone.rest.scale.prod()));
        above.push_back(bone.parent == kNoBone ? factor : above[bone.parent] * own[bone.parent]);
        own.push_back(even > 1e-9 ? even : 1);
        if (bone.tail) *bone.tail *= above.back() * own.back();
    }
    change_locals(motion, [&](BoneIndex bone, Transform& local) {
        local.translation *= above[bone];
        local.scale /= own[bone];
        if (local.scale.isOnes(kRoundingNoise)) local.scale = Vec3::Ones();
    });
}

bool holds_still(const Track& track) {
    const Transform first = key_at(track, 0);
    for (std::size_t key = 1; key < track.times.size(); ++key) {
        if (!agree_in(track.channel, first, key_at(track, key))) return false;
    }
    return true;
}

void tidy_tracks(Motion& motion) {
    for (Animation& clip : motion.clips) {
        for (Track& track : clip.tracks) {
            if (track.times.size() > 2 && holds_still(track)) {
                track.times = {track.times.front(), track.times.back()};
                track.values.resize(std::size_t{2} * track.width());
            }
            if (track.channel == Channel::Rotation) align_hemispheres(track);
        }
        // One track that reaches the end always stays, so that a held pose keeps its length.
        const auto longest =
            std::max_element(clip.tracks.begin(), clip.tracks.end(),
                             [](const Track& a, const Track& b) { return a.times.back() < b.times.back(); });
        std::erase_if(clip.tracks,
                      [&, stays = std::pair(longest->bone, longest->channel)](const Track& track) {
                          return std::pair(track.bone, track.channel) != stays && holds_still(track) &&
                                 agree_in(track.channel, key_at(track, 0), motion.bones[track.bone].rest);
                      });
    }
}

}  // namespace animspec::importing
