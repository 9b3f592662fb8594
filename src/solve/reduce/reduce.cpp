// Channels are reduced one at a time, parents first. A frame may go when the whole subtree stays within a
// limit, measured with the channels before as they will play and those after as exact. So a key is always
// safe, nothing is ever redone, and a child can spend whatever its parents left at each frame.
#include "animspec/solve/reduce.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solve/reduce/linear_fit.hpp"
#include "solve/reduce/movers.hpp"

namespace animspec::reduction {
namespace {

/// The rest is for the rounding of later channels' keys, and of a player's own arithmetic and clock.
constexpr double kSpendable = 0.97;

/// The part of the tolerance that may be gone after `done` channels of a chain, with `left` to come.
/// Errors of different bones seldom line up, so it rises faster than an even split.
double chain_share(int done, int left) {
    return kSpendable * std::sqrt(static_cast<double>(done) / (done + left));
}

/// A bone at one frame, in world space.
struct Placement {
    Affine wanted;
    Affine played;
};

class Reducer {
public:
    Reducer(const Clip& clip, const std::vector<float>& times, std::vector<Mover> movers, double tolerance_m)
        : clip_(clip),
          times_(times),
          movers_(std::move(movers)),
          tolerance_m_(tolerance_m),
          hulls_(world_hulls(movers_, clip)),
          placements_(movers_.size()),
          locals_(times.size()) {
        targets_.reserve(times.size());
    }

    /// A track for each changing channel, ordered by bone.
    std::vector<Track> run() && {
        std::vector<Track> tracks;
        for (int index = 0; index < static_cast<int>(movers_.size()); ++index) {
            const Mover& mover = movers_[index];
            begin_mover(index);
            int done = mover.channels_above;
            int left = mover.channels_below + static_cast<int>(mover.channels.size());
            for (const Channel channel : mover.channels)
                tracks.push_back(reduce_channel(index, channel, tolerance_m_ * chain_share(++done, --left)));
            finish_mover(index);
        }
        return tracks;
    }

private:
    /// Until `finish_mover`, a placement's `played` is that of the bone's parent.
    void begin_mover(int index) {
        const Mover& mover = movers_[index];
        std::vector<Placement>& placements = placements_[index];
        if (mover.parent == kNoMover) {
            placements.resize(times_.size());
        } else if (movers_[mover.parent].children.back() == index) {
            placements = std::move(placements_[mover.parent]);
        } else {
            placements = placements_[mover.parent];
        }
        const bool is_mounted = !mover.mount.linear.isIdentity(0) || !mover.mount.position.isZero(0);
        targets_.clear();
        for (std::size_t frame = 0; frame < times_.size(); ++frame) {
            const Transform& local = clip_.poses[frame][mover.bone];
            Placement& place = placements[frame];
            if (is_mounted) place = {place.wanted * mover.mount, place.played * mover.stored_mount};
            place.wanted = place.wanted * affine_of(local);
            targets_.emplace_back(place.wanted, hulls_[index][frame]);
            locals_[frame] = stored(local);
        }
    }

    Track reduce_channel(int index, Channel channel, double limit) {
        const std::vector<Placement>& placements = placements_[index];
        const Judge judge = [&](int frame, const ChannelValue& value) {
            Transform local = locals_[frame];
            set_value(local, channel, value);
            return targets_[frame].is_met(placements[frame].played * affine_of(local), limit);
        };
        Fit fit = fit_linear(read_curve(clip_, times_, movers_[index].bone, channel), judge);
        for (std::size_t frame = 0; frame < times_.size(); ++frame)
            set_value(locals_[frame], channel, fit.played[frame]);
        return std::move(fit.track);
    }

    void finish_mover(int index) {
        std::vector<Placement> placements = std::move(placements_[index]);
        if (movers_[index].children.empty()) return;
        for (std::size_t frame = 0; frame < times_.size(); ++frame)
            placements[frame].played = placements[frame].played * affine_of(locals_[frame]);
        placements_[index] = std::move(placements);
    }

    const Clip& clip_;
    const std::vector<float>& times_;
    std::vector<Mover> movers_;
    double tolerance_m_;
    std::vector<std::vector<Hull>> hulls_;
    std::vector<std::vector<Placement>> placements_;  ///< Kept only while a child still needs them.
    std::vector<Target> targets_;                     ///< Of the mover in hand, by frame.
    std::vector<Transform> locals_;                   ///< The same, as it will play.
};

Track track_of_every_frame(const Curve& curve) {
    std::vector<int> keys(curve.samples.size());
    std::iota(keys.begin(), keys.end(), 0);
    return make_track(curve, keys);
}

std::vector<Track> every_frame(const Skeleton& skeleton, const Clip& clip, const ChannelSet& channels) {
    const std::vector<float> times = frame_times(clip);
    std::vector<Track> tracks;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (const Channel channel : kChannels)
            if (channels.has(bone, channel))
                tracks.push_back(track_of_every_frame(read_curve(clip, times, bone, channel)));
    }
    return tracks;
}

std::vector<Track> few_frames(const Skeleton& skeleton, const Clip& clip, const ChannelSet& channels,
                              double tolerance_m) {
    const std::vector<float> times = frame_times(clip);
    const Pose& first_pose = clip.poses.front();
    const ChannelSet changing = changing_channels(clip, channels);
    std::vector<Track> fitted =
        Reducer(clip, times, find_movers(skeleton, first_pose, changing), tolerance_m).run();

    // One key holds a constant, unless no other track is there to give the clip its length.
    std::vector<float> constant_times{0};
    if (fitted.empty() && times.size() > 1) constant_times.push_back(times.back());

    std::vector<Track> tracks;
    auto next = fitted.begin();
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (const Channel channel : kChannels) {
            if (!channels.has(bone, channel)) continue;
            tracks.push_back(changing.has(bone, channel)
                                 ? std::move(*next++)
                                 : constant_track(bone, channel, first_pose[bone], constant_times));
        }
    }
    return tracks;
}

}  // namespace
}  // namespace animspec::reduction

namespace animspec {

std::vector<Track> reduce(const Skeleton& skeleton, const Clip& clip, const ChannelSet& channels,
                          const ReduceOptions& options) {
    if (clip.poses.empty()) return {};
    if (options.tolerance_m <= 0) return reduction::every_frame(skeleton, clip, channels);
    return reduction::few_frames(skeleton, clip, channels, options.tolerance_m);
}

}  // namespace animspec
