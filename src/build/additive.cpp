#include "build/additive.hpp"

#include <algorithm>

namespace animspec {
namespace {

/// Nothing is a multiple of zero, so such an axis counts as unchanged.
Vec3 scale_ratio(const Vec3& scale, const Vec3& base) {
    return (base.array().abs() > 1e-12).select(scale.array() / base.array(), 1.0);
}

/// The change from `from` to `to`, made to `base`.
Transform same_change(const Transform& from, const Transform& to, const Transform& base) {
    return {(base.rotation * from.rotation.conjugate() * to.rotation).normalized(),
            base.translation + (to.translation - from.translation),
            base.scale.cwiseProduct(scale_ratio(to.scale, from.scale))};
}

std::vector<float> key_values(const Transform& transform, Channel channel) {
    if (channel == Channel::Rotation) {
        const Eigen::Vector4f values = transform.rotation.coeffs().cast<float>();
        return {values.data(), values.data() + 4};
    }
    const Eigen::Vector3f values =
        (channel == Channel::Scale ? transform.scale : transform.translation).cast<float>();
    return {values.data(), values.data() + 3};
}

Transform with_key(Transform transform, const Track& track, std::size_t key) {
    const float* values = &track.values[key * track.width()];
    if (track.channel == Channel::Rotation) {
        transform.rotation = Quat(values[3], values[0], values[1], values[2]);
    } else {
        (track.channel == Channel::Scale ? transform.scale : transform.translation) =
            Vec3(values[0], values[1], values[2]);
    }
    return transform;
}

}  // namespace

const Pose& additive_reference(const Program& program, const Clip& baked) {
    return program.additive_reference ? *program.additive_reference : baked.poses.front();
}

Clip difference_on_rest(const Program& program, const Clip& baked) {
    const Pose& reference = additive_reference(program, baked);
    const Pose& rest = program.skeleton().rest_pose();
    Clip clip = baked;
    for (const Moment moment : clip.moments()) {
        Pose& pose = clip.at(moment);
        for (std::size_t bone = 0; bone < pose.size(); ++bone)
            pose[bone] = same_change(reference[bone], pose[bone], rest[bone]);
    }
    return clip;
}

void make_raw_differences(const Skeleton& skeleton, const Pose& reference, std::vector<Track>& tracks) {
    for (Track& track : tracks) {
        const Transform& rest = skeleton[track.bone].rest;
        const Transform& base = reference[track.bone];
        std::vector<float> values;
        double sign = 1;
        for (std::size_t key = 0; key < track.times.size(); ++key) {
            const Transform pose = same_change(rest, with_key(rest, track, key), base);
            Transform raw{pose.rotation * base.rotation.conjugate(), pose.translation - base.translation,
                          pose.scale - base.scale};
            // No change is +1, and one sign for the whole track keeps its keys on the shorter arcs.
            if (key == 0 && raw.rotation.w() < 0) sign = -1;
            raw.rotation.coeffs() *= sign;
            for (const float value : key_values(raw, track.channel)) values.push_back(value);
        }
        track.values = std::move(values);
    }
}

void start_at_rest(const Skeleton& skeleton, std::vector<Track>& tracks) {
    constexpr float kInstantSeconds = 1e-5F;
    constexpr double kRounding = 1e-6;
    for (Track& track : tracks) {
        Transform rest = skeleton[track.bone].rest;
        const Transform first = with_key(rest, track, 0);
        if (rest.rotation.dot(first.rotation) < 0) rest.rotation.coeffs() *= -1;
        const double gap = (first.rotation.coeffs() - rest.rotation.coeffs()).norm() +
                           (first.scale - rest.scale).norm() +
                           (first.translation - rest.translation).norm() / (1 + rest.translation.norm());
        if (gap < kRounding) continue;
        const std::vector<float> values = key_values(rest, track.channel);
        track.values.insert(track.values.begin(), values.begin(), values.end());
        const float instant =
            track.times.size() > 1 ? std::min(kInstantSeconds, track.times[1] / 2) : kInstantSeconds;
        track.times.insert(track.times.begin() + 1, instant);
    }
}

Track track_at_rest(const Skeleton& skeleton, BoneIndex bone, Channel channel) {
    return {bone, channel, Interpolation::Linear, {0.0F}, key_values(skeleton[bone].rest, channel)};
}

}  // namespace animspec
