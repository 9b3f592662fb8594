#include "export/additive.hpp"

#include <algorithm>

#include "export/reduce.hpp"

namespace animspec {
namespace {

/// The change from `from` to `to`, made to `base`.
Transform same_change(const Transform& from, const Transform& to, const Transform& base) {
    return {(base.rotation * from.rotation.conjugate() * to.rotation).normalized(),
            base.translation + (to.translation - from.translation),
            base.scale.cwiseProduct(scale_ratio(to.scale, from.scale))};
}

Transform with_element(Transform transform, const Track& track, std::size_t element) {
    set_value(transform, track.channel, track.element(element));
    return transform;
}

/// What Bevy adds to `base` to make the change from `rest` to `value`.
Transform raw_difference(const Transform& rest, const Transform& value, const Transform& base) {
    const Transform pose = same_change(rest, value, base);
    return {pose.rotation * base.rotation.conjugate(), pose.translation - base.translation,
            pose.scale - base.scale};
}

/// Makes room for another key before the first.
void delay_first_key(std::vector<float>& times) {
    constexpr float kInstantSeconds = 1e-5F;
    times.insert(times.begin() + 1,
                 times.size() > 1 ? std::min(kInstantSeconds, times[1] / 2) : kInstantSeconds);
}

}  // namespace

Pose additive_reference(const Program& program, const Clip& baked) {
    return program.additive_reference ? *program.additive_reference : baked.pose({0});
}

Clip difference_on(const Pose& rest, const Pose& reference, const Program& program, const Clip& baked) {
    Clip clip(rest, baked.last_frame(), baked.fps, baked.loop);
    clip.add_snaps(baked.snaps());
    for (const Moment moment : clip.moments()) {
        for (BoneIndex bone = 0; bone < clip.bone_count(); ++bone) {
            const Transform local = baked.local(bone, moment);
            if (local != reference[bone])
                clip.set_local(bone, moment, same_change(reference[bone], local, rest[bone]));
        }
    }
    std::vector<int> morphs = baked.morphs();
    for (int morph = 0; morph < std::ssize(program.additive_face); ++morph) {
        if (program.additive_face[morph] != 0) morphs.push_back(morph);
    }
    for (const int morph : morphs) {
        const double start =
            program.additive_reference ? program.additive_face[morph] : baked.morph_offset(morph, {0});
        for (const Moment moment : clip.moments())
            clip.set_morph_offset(morph, moment, baked.morph_offset(morph, moment) - start);
    }
    return clip;
}

void make_raw_differences(const Skeleton& skeleton, const Pose& reference, std::vector<Track>& tracks) {
    for (Track& track : tracks) {
        const Transform& rest = skeleton[track.bone].rest;
        const Transform& base = reference[track.bone];
        // No change is +1, and one sign for the whole track keeps its keys on the shorter arcs.
        const Transform first = raw_difference(rest, with_element(rest, track, 0), base);
        const double sign = first.rotation.w() < 0 ? -1 : 1;
        for (std::size_t element = 0; element < track.times.size(); ++element) {
            Transform raw = raw_difference(rest, with_element(rest, track, element), base);
            raw.rotation.coeffs() *= sign;
            track.set_element(element, value_of(raw, track.channel));
        }
    }
}

void make_raw_differences(const Morphs& morphs, std::vector<MorphTrack>& tracks) {
    for (MorphTrack& track : tracks) {
        for (float& weight : track.values) weight -= morphs[track.morph].rest;
    }
}

void start_at_rest(const Morphs& morphs, std::vector<MorphTrack>& tracks) {
    const auto rests = [&morphs](const MorphTrack& track) {
        return track.values[0] == morphs[track.morph].rest;
    };
    if (std::all_of(tracks.begin(), tracks.end(), rests)) return;
    for (MorphTrack& track : tracks) {
        track.values.insert(track.values.begin(), morphs[track.morph].rest);
        delay_first_key(track.times);
    }
}

void start_at_rest(const Skeleton& skeleton, std::vector<Track>& tracks) {
    constexpr double kRounding = 1e-6;
    for (Track& track : tracks) {
        Transform rest = skeleton[track.bone].rest;
        if (track.is_16_bit) rest.rotation.coeffs() = rotation_in_16_bits(rest.rotation.coeffs());
        const Transform first = with_element(rest, track, 0);
        if (rest.rotation.dot(first.rotation) < 0) rest.rotation.coeffs() *= -1;
        const double gap = (first.rotation.coeffs() - rest.rotation.coeffs()).norm() +
                           (first.scale - rest.scale).norm() +
                           (first.translation - rest.translation).norm() / (1 + rest.translation.norm());
        if (gap < kRounding) continue;
        const std::vector<float> values = constant_track(track.bone, track.channel, rest).values;
        track.values.insert(track.values.begin(), values.begin(), values.end());
        delay_first_key(track.times);
    }
}

}  // namespace animspec
