#include "export/early_snaps.hpp"

#include "export/reduce.hpp"

namespace animspec {
namespace {

/// More than that clock drifts in 50 seconds at 30 frames a second, and still one instant to a source's
/// player.
constexpr double kLeadFrames = 0.015;

ChannelValue value_at(const Track& track, double seconds, const ChannelValue& hemisphere) {
    Transform played;
    sample(track, seconds, played);
    ChannelValue value = value_of(played, track.channel);
    if (track.channel == Channel::Rotation && value.dot(hemisphere) < 0) value = -value;
    return track.is_16_bit ? rotation_in_16_bits(value) : value;
}

}  // namespace

void snap_early(Track& track, double fps) {
    const auto lead = static_cast<float>(kLeadFrames / fps);
    Track early = track;
    early.times.clear();
    early.values.clear();
    const auto add_key = [&early](float seconds, const ChannelValue& value) {
        if (!early.times.empty() && seconds <= early.times.back()) return;
        early.times.push_back(seconds);
        early.values.resize(early.values.size() + early.width());
        early.set_element(early.times.size() - 1, value);
    };
    const std::vector<float>& times = track.times;
    const auto is_hold = [&](std::size_t key) {
        return key + 1 < times.size() && times[key + 1] - times[key] < lead;
    };
    for (std::size_t key = 0; key < times.size(); ++key) {
        if (key > 0 && is_hold(key)) {
            add_key(times[key] - lead, value_at(track, times[key] - lead, track.element(key)));
            continue;
        }
        // The key on the frame stays too, so the motion after it keeps its timing.
        if (key > 0 && (is_hold(key - 1) || track.interpolation == Interpolation::Step))
            add_key(times[key] - lead, track.element(key));
        add_key(times[key], track.element(key));
    }
    track = std::move(early);
}

void snap_early(MorphTrack& track, double fps) {
    Track along_x{kNoBone, Channel::Translation, track.interpolation, std::move(track.times)};
    for (const float weight : track.values) along_x.values.insert(along_x.values.end(), {weight, 0, 0});
    snap_early(along_x, fps);
    track.times = std::move(along_x.times);
    track.values.clear();
    for (std::size_t key = 0; key < track.times.size(); ++key)
        track.values.push_back(along_x.values[3 * key]);
}

}  // namespace animspec
