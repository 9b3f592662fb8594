#include "export/reduce/optimize.hpp"

#include <algorithm>

#include <cmath>
#include <utility>

#include "export/reduce/descent.hpp"
#include "export/reduce/segment.hpp"
#include "export/reduce/track_chooser.hpp"

namespace animspec::reduction {
namespace {

/// One way to go through a clip. None is best for every clip.
struct Strategy {
    /// A channel's limit rises with this power of its share of the chain. Less leaves more to the parents.
    double share_power;
    /// Times that count as paid for. They would be dear to the first track that took them, but suit many.
    std::vector<Instants> free_times;
};

/// How much of the tolerance each track should get: more if it has more keys to lose.
std::vector<double> needs_of(const std::vector<Track>& plain) {
    constexpr double kLeast = 0.3;
    std::vector<double> needs;
    needs.reserve(plain.size());
    for (const Track& track : plain)
        needs.push_back(kLeast + std::max(0.0, static_cast<double>(track.times.size()) - 2));
    return needs;
}

/// What all strategies start from. Constant tracks are movers too, as rounding them moves their bones.
struct Subject {
    Subject(const Skeleton& skeleton, const Pose& pose, const std::vector<Track>& dense,
            const std::vector<Track>& plain)
        : rest(skeleton.rest_pose()), line(timeline_of(dense)), tracks_by_bone(skeleton.size()) {
        ChannelSet channels(skeleton.size());
        for (const Track& track : dense) {
            channels.add(track.bone, track.channel);
            tracks_by_bone[track.bone].push_back(&track);
        }
        motion = {static_cast<int>(line.seconds.size()), [this, &pose](BoneIndex bone, int instant) {
                      Transform local = pose[bone];
                      for (const Track* track : tracks_by_bone[bone])
                          sample(*track, line.seconds[instant], local);
                      return local;
                  }};
        movers = find_movers(skeleton, pose, channels);
        hulls = world_hulls(movers, motion);
        shares = chain_shares(movers, needs_of(plain));
    }
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;

    const Pose& rest;
    Timeline line;
    std::vector<std::vector<const Track*>> tracks_by_bone;
    Motion motion;
    std::vector<Mover> movers;
    Hulls hulls;
    std::vector<double> shares;  ///< For each track.
};

/// Follows one strategy down the skeleton.
class Optimizer {
public:
    Optimizer(const Subject& subject, const ReduceOptions& options, const Strategy& strategy)
        : subject_(subject),
          options_(options),
          share_power_(strategy.share_power),
          descent_(subject.motion, subject.movers, subject.hulls),
          chooser_(subject.line.keyable),
          limits_(subject.movers.size()) {
        for (const Instants& instants : strategy.free_times) chooser_.pay_for(instants);
    }

    std::vector<Track> run() && {
        std::vector<Track> tracks;
        for (mover_ = 0; mover_ < static_cast<int>(subject_.movers.size()); ++mover_) {
            const Mover& mover = subject_.movers[mover_];
            descent_.enter(mover_);
            limits_[mover_] = mover.parent == kNoMover ? 0 : limits_[mover.parent];
            subtraction_error_ = subtraction_error();
            for (const Track* dense : subject_.tracks_by_bone[mover.bone]) {
                const Goal goal = goal_for(*dense);
                exact_lerp_offsets_ = lerp_offsets_of(goal, dense->channel);
                const FreeFit fit = fit_channel(goal, dense->channel, subject_.shares[tracks.size()]);
                settle(goal, fit);
                tracks.push_back(fit.track(mover.bone, subject_.line.seconds));
            }
        }
        return tracks;
    }

private:
    ChannelValue rest_value(Channel channel) const {
        return value_of(subject_.rest[subject_.movers[mover_].bone], channel);
    }

    /// Each player is held to what it would itself show of a clip that keeps every frame.
    Deviation deviation_of(Channel channel, int instant, const ChannelValue& exact,
                           const Shown& shown) const {
        double doubt = shown.distortion + (shown.is_16_bit ? subtraction_error_ : 0);
        if (shown.lerp_offset) doubt += turn_of_offset(*shown.lerp_offset - exact_lerp_offsets_[instant]);
        return {channel, instant, exact, shown.value, doubt};
    }

    std::vector<ChannelValue> lerp_offsets_of(const Goal& goal, Channel channel) const {
        std::vector<ChannelValue> offsets;
        offsets.reserve(goal.exact.size());
        for (const Shown& shown : exact_keys_at(goal, channel, subject_.line.keyable).played(goal.seconds))
            offsets.push_back(shown.lerp_offset.value_or(ChannelValue::Zero()));
        return offsets;
    }

    /// For each metre, from subtracting the rounded rest rotation in place of the true one.
    double subtraction_error() const {
        if (!options_.rest_is_subtracted) return 0;
        const ChannelValue rest = rest_value(Channel::Rotation);
        return 2 * (rotation_in_16_bits(rest).normalized() - rest).norm();
    }

    Goal goal_for(const Track& dense) const {
        Goal goal{
            subject_.line.seconds,
            {},
            [this, channel = dense.channel](int instant, const ChannelValue& exact, const Shown& shown) {
                return descent_.allows(deviation_of(channel, instant, exact, shown), limits_[mover_]);
            }};
        goal.exact.reserve(goal.seconds.size());
        Transform local;
        for (const double seconds : goal.seconds) {
            sample(dense, seconds, local);
            goal.exact.push_back(value_of(local, dense.channel));
        }
        return goal;
    }

    std::vector<KeyFormat> formats_for(Channel channel) const {
        std::vector<KeyFormat> formats;
        for (const Interpolation kind :
             {Interpolation::Linear, Interpolation::Step, Interpolation::CubicSpline}) {
            if (kind == Interpolation::Step && !subject_.line.has_snaps) continue;
            if (kind == Interpolation::CubicSpline && !options_.allow_splines) continue;
            if (channel == Channel::Rotation && options_.allow_16_bit)
                formats.push_back({channel, kind, true});
            formats.push_back({channel, kind, false});
        }
        return formats;
    }

    FreeFit fit_channel(const Goal& goal, Channel channel, double share) {
        const double ceiling = kSpendable * options_.tolerance_m;
        double& limit = limits_[mover_];
        limit = std::max(limit, ceiling * std::pow(share, share_power_));

        if (options_.dispensable != nullptr &&
            options_.dispensable->has(subject_.movers[mover_].bone, channel)) {
            if (std::optional<FreeFit> fit = fit_constant(goal, {channel}, rest_value(channel)))
                return std::move(*fit);
        }
        const std::vector<KeyFormat> formats = formats_for(channel);
        FreeFit fit = chooser_.smallest_fit(goal, formats);
        if (fit.format.is_16_bit || !formats.front().is_16_bit) return fit;

        // The parents may have left too little to round to 16 bits, so it tries borrowing from the children.
        constexpr double kLoan = 0.3;
        constexpr double kWorthIt = 0.85;
        const double own_limit = std::exchange(limit, std::lerp(limit, ceiling, kLoan));
        FreeFit smaller = chooser_.smallest_fit(goal, formats);
        if (chooser_.bytes_of(smaller) < kWorthIt * chooser_.bytes_of(fit)) return smaller;
        limit = own_limit;
        return fit;
    }

    void settle(const Goal& goal, const FreeFit& fit) {
        const std::vector<Shown> shown = fit.played(subject_.line.seconds);
        for (int instant = 0; instant < subject_.motion.instants; ++instant)
            descent_.settle(deviation_of(fit.format.channel, instant, goal.exact[instant], shown[instant]));
        chooser_.pay_for(fit.instants());
    }

    const Subject& subject_;
    const ReduceOptions& options_;
    double share_power_;
    Descent descent_;
    TrackChooser chooser_;
    std::vector<double> limits_;  ///< In metres, for each mover and so for its children.
    int mover_ = 0;
    std::vector<ChannelValue> exact_lerp_offsets_;  ///< Of the channel in hand, at each instant.
    double subtraction_error_ = 0;
};

}  // namespace

std::vector<Track> smallest_tracks(const Skeleton& skeleton, const Pose& pose,
                                   const std::vector<Track>& dense, std::vector<Track> plain,
                                   float end_seconds, const ReduceOptions& options) {
    const Subject subject(skeleton, pose, dense, plain);

    std::vector<Track> best = std::move(plain);
    const auto attempt = [&](const Strategy& strategy) {
        std::vector<Track> tracks = Optimizer(subject, options, strategy).run();
        if (lacks_length(tracks, end_seconds)) hold_until(tracks.front(), end_seconds);
        if (key_bytes(tracks) <= key_bytes(best)) best = std::move(tracks);
    };
    const Instants& every_frame = subject.line.keyable;
    attempt({0.3, {every_frame}});
    attempt({0.45, {}});
    attempt({0.4, {every_frame, popular_instants(subject.line, best)}});
    return best;
}

}  // namespace animspec::reduction
