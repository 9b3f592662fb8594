#pragma once

#include <limits>
#include <vector>

#include "anim/track.hpp"

namespace animspec {

struct ReduceOptions {
    /// The most that any joint, or any point 10 cm from one, may move in world space, whether a player
    /// blends rotations by slerp or by normalised lerp. 0 keeps every frame.
    double tolerance_m = 1e-4;
    /// Seeks the fewest bytes, with 16-bit rotations and shared times. It takes far longer. With a
    /// tolerance of 0, it only cuts constant tracks to one key.
    bool optimize = false;
    /// With `optimize`. Few engines play them as glTF defines them.
    bool allow_splines = false;
    /// Off for tracks whose values will be changed afterwards, which would round them again.
    bool allow_16_bit = true;
    /// For an additive clip from which three.js will subtract the rest pose, as each track holds it. The
    /// rounding of that counts too.
    bool rest_is_subtracted = false;
    /// With `optimize`, channels that are held exactly at rest if the tolerance allows, so that their tracks
    /// can be left out. Null for none.
    const ChannelSet* dispensable = nullptr;
    /// Brings the last frame forward, for a clip whose last step is a short one.
    double end_seconds = std::numeric_limits<float>::max();
};

/// One track for each of `channels`, which must include every channel that moves, ordered by bone.
/// Together they run from 0 to exactly the clip's last frame.
std::vector<Track> reduce(const Skeleton& skeleton, const Clip& clip, const ChannelSet& channels,
                          const ReduceOptions& options);

/// The unit quaternion x y z w as a 16-bit track holds it: near both to its direction and to unit length.
Eigen::Vector4d rotation_in_16_bits(const Eigen::Vector4d& unit);

/// What the tracks' times and values take in a file, where equal arrays of times are written once.
std::size_t key_bytes(const std::vector<Track>& tracks);

}  // namespace animspec
