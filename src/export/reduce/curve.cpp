#include "export/reduce/curve.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::reduction {
namespace {

/// Importers merge keys that are closer than this.
constexpr double kHoldLeadSeconds = 1e-5;

/// Below this, the two sides of a snap differ only by a solver's rounding.
constexpr double kSmallestJump = 1e-8;

float round_down(double seconds) {
    const auto nearest = static_cast<float>(seconds);
    return nearest > seconds ? std::nextafter(nearest, 0.0F) : nearest;
}

bool jumps(const ChannelValue& before, const ChannelValue& after, Channel channel) {
    const bool opposite = channel == Channel::Rotation && before.dot(after) < 0;
    return (opposite ? (before + after).norm() : (before - after).norm()) > kSmallestJump;
}

void keep_to_one_hemisphere(std::vector<Sample>& samples) {
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (samples[i - 1].value.dot(samples[i].value) < 0) samples[i].value = -samples[i].value;
    }
}

}  // namespace

std::vector<float> frame_times(const Clip& clip, double end_seconds) {
    std::vector<float> times(clip.frame_count());
    for (int frame = 0; frame <= clip.last_frame(); ++frame)
        times[frame] = static_cast<float>(frame / clip.fps);
    // A player that keeps time in doubles would show a snap a frame late if its time were rounded up.
    for (const int frame : clip.snaps()) times[frame] = round_down(frame / clip.fps);
    times.back() = std::min(times.back(), static_cast<float>(end_seconds));
    return times;
}

float hold_time(float previous, float snap) {
    const double halfway = (static_cast<double>(previous) + snap) / 2;
    return round_down(std::max(snap - kHoldLeadSeconds, halfway));
}

bool is_hold_time(double seconds, double next) {
    return seconds >= round_down(next - kHoldLeadSeconds);
}

Curve read_curve(const Clip& clip, const std::vector<float>& times, BoneIndex bone, Channel channel,
                 Window window) {
    Curve curve{bone, channel};
    curve.samples.reserve(window.last - window.first + 1);
    for (int frame = window.first; frame <= window.last; ++frame) {
        const int instant = frame - window.first;
        const ChannelValue value = value_of(clip.local(bone, {frame}), channel);
        if (frame > window.first && clip.snaps_at(frame)) {
            const ChannelValue before = value_of(clip.local(bone, {frame, true}), channel);
            if (jumps(before, value, channel))
                curve.samples.push_back(
                    {before.cast<float>(), hold_time(times[frame - 1], times[frame]), instant, true});
        }
        curve.samples.push_back({value.cast<float>(), times[frame], instant});
    }
    if (channel == Channel::Rotation) keep_to_one_hemisphere(curve.samples);
    return curve;
}

void append_value(Track& track, const ChannelValue& value) {
    for (int i = 0; i < track.width(); ++i) track.values.push_back(static_cast<float>(value[i]));
}

Track make_track(const Curve& curve, const std::vector<int>& keys) {
    Track track{curve.bone, curve.channel};
    const int width = track.width();
    track.times.resize(keys.size());
    track.values.resize(keys.size() * width);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Sample& sample = curve.samples[keys[i]];
        track.times[i] = sample.seconds;
        for (int part = 0; part < width; ++part) track.values[i * width + part] = sample.value[part];
    }
    return track;
}

bool lacks_length(const std::vector<Track>& tracks, float end_seconds) {
    return std::all_of(tracks.begin(), tracks.end(),
                       [=](const Track& track) { return track.times.back() < end_seconds; });
}

void hold_until(Track& track, float end_seconds) {
    const std::vector<float> value = track.values;
    track.times.push_back(end_seconds);
    track.values.insert(track.values.end(), value.begin(), value.end());
}

}  // namespace animspec::reduction
