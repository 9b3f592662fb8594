// The skeleton cut down to the bones that change during a clip. The others are folded in once.
#pragma once

#include <vector>

#include "animspec/anim/clip.hpp"
#include "solve/reduce/bound.hpp"

namespace animspec::reduction {

constexpr int kNoMover = -1;

struct Mover {
    BoneIndex bone = kNoBone;
    int parent = kNoMover;  ///< The nearest mover above.
    std::vector<int> children;
    std::vector<Channel> channels;  ///< Those that change.
    Affine mount;                   ///< The still bones between `parent` and this one.
    Affine stored_mount;            ///< The same after rounding to floats.
    Hull still_bones;               ///< Those that it carries, in its own space.
    int channels_above = 0;         ///< Changing channels of its ancestors.
    int channels_below = 0;         ///< The most on any one path down from its children.
};

/// `transform` as a file holds it.
Transform stored(const Transform& transform);

/// Those of `channels` that differ between two moments of the clip.
ChannelSet changing_channels(const Clip& clip, const ChannelSet& channels);

/// Parents come first. `pose` places the bones that do not change.
std::vector<Mover> find_movers(const Skeleton& skeleton, const Pose& pose, const ChannelSet& changing);

/// For each mover and frame, all that the mover carries, along the world's axes.
std::vector<std::vector<Hull>> world_hulls(const std::vector<Mover>& movers, const Clip& clip);

}  // namespace animspec::reduction
