#include "export/reduce.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <set>

#include "export/reduce/descent.hpp"
#include "export/reduce/linear_fit.hpp"
#include "export/reduce/optimize.hpp"

namespace animspec::reduction {
namespace {

/// A long clip is reduced in windows that fit the processor's cache, at the price of a key where two meet.
constexpr int kWindowFrames = 2048;

/// A linear track for each channel of the `movers`.
std::vector<Track> fit_window(const Clip& clip, const std::vector<float>& times, Window window,
                              const std::vector<Mover>& movers, double tolerance_m) {
    const Motion motion{window.last - window.first + 1, [&clip, window](BoneIndex bone, int instant) {
                            return clip.local(bone, {window.first + instant});
                        }};
    const Hulls hulls = world_hulls(movers, motion);
    const std::vector<double> shares =
        chain_shares(movers, std::vector<double>(movers.size() * kChannels.size(), 1));
    Descent descent(motion, movers, hulls);
    std::vector<Track> tracks;
    for (int index = 0; index < static_cast<int>(movers.size()); ++index) {
        descent.enter(index);
        for (const Channel channel : movers[index].channels) {
            // Errors of different bones seldom line up, so the limit rises faster than an even split.
            const double limit = tolerance_m * kSpendable * std::sqrt(shares[tracks.size()]);
            tracks.push_back(
                fit_linear(read_curve(clip, times, movers[index].bone, channel, window), descent, limit));
        }
    }
    return tracks;
}

/// `next` starts with the last key of `track`, which as a rotation may have the other sign.
void continue_track(Track& track, const Track& next) {
    const auto last_key = track.values.end() - track.width();
    const float sign = std::equal(last_key, track.values.end(), next.values.begin()) ? 1 : -1;
    track.times.insert(track.times.end(), next.times.begin() + 1, next.times.end());
    std::transform(next.values.begin() + next.width(), next.values.end(), std::back_inserter(track.values),
                   [sign](float value) { return sign * value; });
}

/// A linear track for each of the `changing` channels, ordered by bone.
std::vector<Track> few_frames(const Skeleton& skeleton, const Clip& clip, const std::vector<float>& times,
                              const ChannelSet& changing, double tolerance_m) {
    const std::vector<Mover> movers = find_movers(skeleton, clip.pose({0}), changing);
    const auto fit_from = [&](int first) {
        return fit_window(clip, times, {first, std::min(first + kWindowFrames, clip.last_frame())}, movers,
                          tolerance_m);
    };
    std::vector<Track> tracks = fit_from(0);
    for (int first = kWindowFrames; first < clip.last_frame(); first += kWindowFrames) {
        const std::vector<Track> next = fit_from(first);
        for (std::size_t i = 0; i < tracks.size(); ++i) continue_track(tracks[i], next[i]);
    }
    return tracks;
}

Track track_of_every_frame(const Curve& curve) {
    std::vector<int> keys(curve.samples.size());
    std::iota(keys.begin(), keys.end(), 0);
    return make_track(curve, keys);
}

std::vector<Track> every_frame(const Clip& clip, const std::vector<float>& times,
                               const ChannelSet& channels) {
    std::vector<Track> tracks;
    for (BoneIndex bone = 0; bone < clip.bone_count(); ++bone) {
        for (const Channel channel : kChannels)
            if (channels.has(bone, channel))
                tracks.push_back(
                    track_of_every_frame(read_curve(clip, times, bone, channel, {0, clip.last_frame()})));
    }
    return tracks;
}

/// Tracks that keep every frame share their times, so dropping a few keys from each can add bytes.
std::vector<Track> unless_larger(std::vector<Track> reduced, const Clip& clip,
                                 const std::vector<float>& times, const ChannelSet& changing) {
    std::size_t floats_a_frame = 1;
    for (const Track& track : reduced) floats_a_frame += track.width();
    const std::size_t bytes = key_bytes(reduced);
    if (bytes <= times.size() * floats_a_frame * sizeof(float)) return reduced;
    std::vector<Track> dense = every_frame(clip, times, changing);  // Snaps add keys to that estimate.
    return key_bytes(dense) < bytes ? std::move(dense) : std::move(reduced);
}

/// The tracks of the `changing` channels, and among them one that holds each other of `channels` at `pose`.
std::vector<Track> with_constants(std::vector<Track> moving, const ChannelSet& changing,
                                  const ChannelSet& channels, const Pose& pose) {
    std::vector<Track> tracks;
    auto next = moving.begin();
    for (BoneIndex bone = 0; bone < static_cast<int>(pose.size()); ++bone) {
        for (const Channel channel : kChannels) {
            if (!channels.has(bone, channel)) continue;
            tracks.push_back(changing.has(bone, channel) ? std::move(*next++)
                                                         : constant_track(bone, channel, pose[bone]));
        }
    }
    return tracks;
}

}  // namespace
}  // namespace animspec::reduction

namespace animspec {

std::vector<Track> reduce(const Skeleton& skeleton, const Clip& clip, const ChannelSet& channels,
                          const ReduceOptions& options) {
    using namespace reduction;
    if (clip.frame_count() == 0) return {};
    const std::vector<float> times = frame_times(clip, options.end_seconds);
    const bool is_lossless = options.tolerance_m <= 0;
    if (is_lossless && !options.optimize) return every_frame(clip, times, channels);

    const Pose pose = clip.pose({0});
    const ChannelSet changing = changing_channels(clip, channels);
    std::vector<Track> moving =
        is_lossless ? every_frame(clip, times, changing)
                    : unless_larger(few_frames(skeleton, clip, times, changing, options.tolerance_m), clip,
                                    times, changing);
    std::vector<Track> tracks = with_constants(std::move(moving), changing, channels, pose);
    if (lacks_length(tracks, times.back())) {
        for (Track& track : tracks) hold_until(track, times.back());
    }
    if (is_lossless || !options.optimize || tracks.empty()) return tracks;
    const std::vector<Track> dense =
        with_constants(every_frame(clip, times, changing), changing, channels, pose);
    return smallest_tracks(skeleton, pose, dense, std::move(tracks), times.back(), options);
}

std::size_t key_bytes(const std::vector<Track>& tracks) {
    std::set<std::vector<float>> times;
    std::size_t bytes = 0;
    for (const Track& track : tracks) {
        bytes += track.values.size() * (track.is_16_bit ? 2 : sizeof(float));
        if (times.insert(track.times).second) bytes += track.times.size() * sizeof(float);
    }
    return bytes;
}

}  // namespace animspec
