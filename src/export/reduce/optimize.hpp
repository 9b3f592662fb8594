// Finds the fewest bytes that play like a clip's every frame, at the frames and between them.
#pragma once

#include <vector>

#include "export/reduce.hpp"

namespace animspec::reduction {

/// `dense` has a key at every frame, and `plain` is the usual reduction of the same channels, which is the
/// result if nothing beats it. `pose` places the bones that have no track.
std::vector<Track> smallest_tracks(const Skeleton& skeleton, const Pose& pose,
                                   const std::vector<Track>& dense, std::vector<Track> plain,
                                   float end_seconds, const ReduceOptions& options);

}  // namespace animspec::reduction
