// The skeleton cut down to the bones that change during a clip. The others are folded in once.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "anim/clip.hpp"
#include "export/reduce/bound.hpp"

namespace animspec::reduction {

constexpr int kNoMover = -1;

struct Mover {
    BoneIndex bone = kNoBone;
    int parent = kNoMover;  ///< The nearest mover above.
    std::vector<int> children;
    std::vector<Channel> channels;  ///< Those that change.
    std::optional<Affine> mount;    ///< The still bones between `parent` and this one.
    Hull still_bones;               ///< Those that it carries, in its own space.

    /// The space that the bone sits in, given `parent`'s and measured from its joint.
    Affine mounted_on(const Linear& above) const {
        if (!mount) return {above};
        return {above * mount->linear, above * mount->position};
    }
};

/// Those of `channels` that differ between two moments of the clip.
ChannelSet changing_channels(const Clip& clip, const ChannelSet& channels);

/// Parents come first. `pose` places the bones that do not change.
std::vector<Mover> find_movers(const Skeleton& skeleton, const Pose& pose, const ChannelSet& changing);

/// The exact motion, at the instants at which it is judged.
struct Motion {
    int instants = 0;
    std::function<Transform(BoneIndex bone, int instant)> local_at;
};

/// For each mover and instant, all that the mover carries, along the world's axes.
using Hulls = std::vector<std::vector<Hull>>;

Hulls world_hulls(const std::vector<Mover>& movers, const Motion& motion);

/// Given a weight for each channel of each mover, in order: the part of the heaviest chain through that
/// channel which ends with it.
std::vector<double> chain_shares(const std::vector<Mover>& movers, const std::vector<double>& weights);

}  // namespace animspec::reduction
