// The instants at which an optimised clip is judged, and those at which it may have keys.
#pragma once

#include <vector>

#include "anim/track.hpp"

namespace animspec::reduction {

/// The error is judged this often in each frame. Between those checks it is too smooth to rise much.
constexpr int kChecksPerFrame = 4;

/// Instants, in rising order, from the clip's first to its last.
using Instants = std::vector<int>;

struct Timeline {
    std::vector<double> seconds;  ///< Of each instant.
    Instants keyable;             ///< The frames, and the holds before snaps.
    bool has_snaps = false;
};

/// From tracks that have a key at every frame, or only one.
Timeline timeline_of(const std::vector<Track>& dense);

/// The ends, and the instants at which more than a few of the thinned linear tracks have keys.
Instants popular_instants(const Timeline& line, const std::vector<Track>& tracks);

}  // namespace animspec::reduction
