#include "formats/bvh/assemble.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::bvh {
namespace {

constexpr float kRounding = 1e-5F;

bool alike(const Eigen::Vector3f& a, const Eigen::Vector3f& b) {
    return (a - b).norm() <= kRounding * std::max(a.norm(), 0.1F);
}

bool alike(const Eigen::Quaternionf& a, const Eigen::Quaternionf& b) {
    return 2 * (a.conjugate() * b).vec().norm() < kRounding;
}

void append_key(Track& track, const Eigen::Vector3f& key) {
    track.values.insert(track.values.end(), key.begin(), key.end());
}

/// In the hemisphere of the key before.
void append_key(Track& track, const Eigen::Quaternionf& key) {
    Eigen::Vector4f numbers = key.coeffs();
    if (!track.values.empty() && numbers.dot(Eigen::Vector4f(&track.values[track.values.size() - 4])) < 0)
        numbers = -numbers;
    track.values.insert(track.values.end(), numbers.begin(), numbers.end());
}

/// A channel that stays at rest needs no track, but one is kept so that a held pose has its length.
template <class Key>
void add_track(Animation& clip, Track track, Keys<Key> keys, const Key& rest,
               const std::vector<float>& times) {
    const Key first = keys.front();
    const bool is_still =
        std::all_of(keys.begin(), keys.end(), [&](const Key& key) { return alike(first, key); });
    if (is_still && alike(first, rest) && !clip.tracks.empty()) return;
    track.times = is_still && times.size() > 2 ? std::vector{times.front(), times.back()} : times;
    track.values.reserve(track.times.size() * track.width());
    for (std::size_t key = 0; key < track.times.size(); ++key)
        append_key(track, is_still ? first : keys[key]);
    clip.tracks.push_back(std::move(track));
}

/// Takes the joint's keys.
void add_tracks(Animation& clip, Joint& joint, const std::vector<float>& times) {
    const BoneIndex bone = joint.bone.node;
    const Transform& rest = joint.bone.rest;
    add_track<Eigen::Vector3f>(clip, {bone, Channel::Translation}, std::move(joint.translations),
                               rest.translation.cast<float>(), times);
    add_track<Eigen::Quaternionf>(clip, {bone, Channel::Rotation}, std::move(joint.rotations),
                                  rest.rotation.cast<float>(), times);
    add_track<Eigen::Vector3f>(clip, {bone, Channel::Scale}, std::move(joint.scales),
                               rest.scale.cast<float>(), times);
}

/// Files round their frame times: 0.0083333 s means 120 frames a second.
Value frame_rate_as_meant(double frame_seconds) {
    const double fps = 1 / frame_seconds;
    const double whole = std::round(fps);
    if (std::abs(fps - whole) < 5e-4 * whole) return static_cast<int>(whole);
    return std::round(fps * 1000) / 1000;
}

}  // namespace

Asset assemble(std::vector<Capture> captures, double frame_seconds, const std::string& name) {
    std::vector<float> times(captures.front().frames);
    for (std::size_t frame = 0; frame < times.size(); ++frame)
        times[frame] = static_cast<float>(static_cast<double>(frame) * frame_seconds);
    Animation clip{.name = name};
    if (frame_seconds >= 1e-5 && frame_seconds < 1)
        clip.extras = Value::Dict{{"fps", frame_rate_as_meant(frame_seconds)}};

    std::vector<Bone> bones;
    if (captures.size() > 1) bones.push_back({.name = name, .is_joint = true});
    const BoneIndex top = bones.empty() ? kNoBone : 0;
    for (Capture& capture : captures) {
        const auto first = static_cast<BoneIndex>(bones.size());
        for (Joint& joint : capture.joints) {
            joint.bone.parent = joint.bone.parent == kNoBone ? top : joint.bone.parent + first;
            joint.bone.node += first;
            if (!times.empty()) add_tracks(clip, joint, times);
            bones.push_back(std::move(joint.bone));
        }
    }
    Asset asset;
    asset.body.name = name;
    asset.body.skeleton = Skeleton(std::move(bones));
    if (!times.empty()) asset.clips.push_back(std::move(clip));
    return asset;
}

}  // namespace animspec::bvh
