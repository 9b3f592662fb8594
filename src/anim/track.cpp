#include "anim/track.hpp"

#include <algorithm>

namespace animspec {
namespace {

/// Plays keys as glTF defines. `element(index)` reads a value or a tangent, and `line` joins two linear keys.
template <class Keys, class Element, class Line>
auto play_keys(const Keys& keys, double seconds, Element element, Line line) -> decltype(element(0)) {
    const bool is_spline = keys.interpolation == Interpolation::CubicSpline;
    const auto key_value = [&](std::size_t key) { return element(is_spline ? 3 * key + 1 : key); };
    const auto& times = keys.times;
    const std::size_t next =
        std::upper_bound(times.begin(), times.end(), static_cast<float>(seconds)) - times.begin();
    if (next == 0) return key_value(0);
    auto from = key_value(next - 1);
    if (next == times.size() || keys.interpolation == Interpolation::Step) return from;

    const auto to = key_value(next);
    const double span = static_cast<double>(times[next]) - times[next - 1];
    const double t = std::clamp((seconds - times[next - 1]) / span, 0.0, 1.0);
    if (!is_spline) return line(from, to, t);
    const decltype(to) leaving = span * element(3 * next - 1);
    const decltype(to) arriving = span * element(3 * next);
    return from + smoothstep(t) * (to - from) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

ChannelValue value_at(const Track& track, double seconds) {
    const auto line = [&track](const ChannelValue& from, const ChannelValue& to, double t) -> ChannelValue {
        if (track.channel != Channel::Rotation) return from + t * (to - from);
        return slerp(Quat(from).normalized(), Quat(to).normalized(), t).coeffs();
    };
    return play_keys(
        track, seconds, [&track](std::size_t index) { return track.element(index); }, line);
}

}  // namespace

double MorphTrack::at(double seconds) const {
    return play_keys(
        *this, seconds, [this](std::size_t index) -> double { return values[index]; },
        [](double from, double to, double t) { return from + t * (to - from); });
}

double Animation::start_seconds() const {
    double start = end_seconds();
    for (const Track& track : tracks) start = std::min<double>(start, track.times.front());
    for (const MorphTrack& track : morphs) start = std::min<double>(start, track.times.front());
    return start;
}

double Animation::end_seconds() const {
    double end = 0;
    for (const Track& track : tracks) end = std::max<double>(end, track.times.back());
    for (const MorphTrack& track : morphs) end = std::max<double>(end, track.times.back());
    return end;
}

ChannelValue Track::element(std::size_t index) const {
    const float* numbers = &values[index * width()];
    return {numbers[0], numbers[1], numbers[2], width() == 4 ? numbers[3] : 0};
}

void Track::set_element(std::size_t index, const ChannelValue& value) {
    for (int part = 0; part < width(); ++part)
        values[index * width() + part] = static_cast<float>(value[part]);
}

Track constant_track(BoneIndex bone, Channel channel, const Transform& value) {
    Track track{bone, channel, Interpolation::Linear, {0}};
    track.values.resize(track.width());
    track.set_element(0, value_of(value, channel));
    return track;
}

void sample(const Track& track, double seconds, Transform& transform) {
    const ChannelValue value = value_at(track, seconds);
    if (track.channel == Channel::Rotation) {
        transform.rotation = value.squaredNorm() > 0 ? Quat(value).normalized() : Quat::Identity();
    } else {
        (track.channel == Channel::Translation ? transform.translation : transform.scale) = value.head<3>();
    }
}

Pose sample(const Skeleton& skeleton, const std::vector<Track>& tracks, double seconds) {
    Pose pose = skeleton.rest_pose();
    for (const Track& track : tracks) sample(track, seconds, pose[track.bone]);
    return pose;
}

MorphOffsets sample(const Morphs& morphs, const std::vector<MorphTrack>& tracks, double seconds) {
    MorphOffsets offsets(morphs.size());
    for (const MorphTrack& track : tracks)
        offsets[track.morph] = static_cast<float>(track.at(seconds)) - morphs[track.morph].rest;
    return offsets;
}

std::vector<int> moving_morphs(const Morphs& morphs, const std::vector<MorphTrack>& tracks) {
    std::vector<int> moving;
    for (const MorphTrack& track : tracks) {
        const auto rests = [&](float seconds) { return track.at(seconds) == morphs[track.morph].rest; };
        if (!std::ranges::all_of(track.times, rests)) moving.push_back(track.morph);
    }
    return moving;
}

}  // namespace animspec
