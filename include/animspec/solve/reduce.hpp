#pragma once

#include <vector>

#include "animspec/anim/track.hpp"

namespace animspec {

struct ReduceOptions {
    /// The most that any joint, or any point 10 cm from one, may move in world space. 0 keeps every frame.
    double tolerance_m = 1e-4;
};

/// One track for each of `channels`, which must include every channel that moves, ordered by bone.
/// Together they run from 0 to exactly the clip's last frame.
std::vector<Track> reduce(const Skeleton& skeleton, const Clip& clip, const ChannelSet& channels,
                          const ReduceOptions& options);

}  // namespace animspec
