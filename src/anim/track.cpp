#include "animspec/anim/track.hpp"

#include <algorithm>

namespace animspec {
namespace {

ChannelValue key_value(const Track& track, std::size_t key) {
    return track.element(track.interpolation == Interpolation::CubicSpline ? 3 * key + 1 : key);
}

ChannelValue value_at(const Track& track, double seconds) {
    const auto& times = track.times;
    const std::size_t next =
        std::upper_bound(times.begin(), times.end(), static_cast<float>(seconds)) - times.begin();
    if (next == 0) return key_value(track, 0);
    ChannelValue from = key_value(track, next - 1);
    if (next == times.size() || track.interpolation == Interpolation::Step) return from;

    const ChannelValue to = key_value(track, next);
    const double span = static_cast<double>(times[next]) - times[next - 1];
    const double t = std::clamp((seconds - times[next - 1]) / span, 0.0, 1.0);
    if (track.interpolation == Interpolation::CubicSpline) {
        const ChannelValue leaving = span * track.element(3 * next - 1);
        const ChannelValue arriving = span * track.element(3 * next);
        return from + smoothstep(t) * (to - from) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
    }
    if (track.channel != Channel::Rotation) return from + t * (to - from);
    return slerp(Quat(from).normalized(), Quat(to).normalized(), t).coeffs();
}

}  // namespace

double Animation::start_seconds() const {
    double start = end_seconds();
    for (const Track& track : tracks) start = std::min<double>(start, track.times.front());
    return start;
}

double Animation::end_seconds() const {
    double end = 0;
    for (const Track& track : tracks) end = std::max<double>(end, track.times.back());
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

}  // namespace animspec
