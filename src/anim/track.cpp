#include "animspec/anim/track.hpp"

#include <algorithm>

namespace animspec {
namespace {

using Vec4 = Eigen::Vector4d;

Vec4 element(const Track& track, std::size_t index) {
    const float* first = &track.values[index * track.width()];
    return {first[0], first[1], first[2], track.width() == 4 ? first[3] : 0};
}

Vec4 key_value(const Track& track, std::size_t key) {
    return element(track, track.interpolation == Interpolation::CubicSpline ? 3 * key + 1 : key);
}

Vec4 value_at(const Track& track, double seconds) {
    const auto& times = track.times;
    const std::size_t next =
        std::upper_bound(times.begin(), times.end(), static_cast<float>(seconds)) - times.begin();
    if (next == 0) return key_value(track, 0);
    Vec4 from = key_value(track, next - 1);
    if (next == times.size() || track.interpolation == Interpolation::Step) return from;

    const Vec4 to = key_value(track, next);
    const double span = static_cast<double>(times[next]) - times[next - 1];
    const double t = std::clamp((seconds - times[next - 1]) / span, 0.0, 1.0);
    if (track.interpolation == Interpolation::CubicSpline) {
        const Vec4 leaving = span * element(track, 3 * next - 1);
        const Vec4 arriving = span * element(track, 3 * next);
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

void sample(const Track& track, double seconds, Transform& transform) {
    const Vec4 value = value_at(track, seconds);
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
