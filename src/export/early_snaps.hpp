#pragma once

#include "anim/track.hpp"

namespace animspec {

/// Makes each jump of a track, which must be no spline, happen a little before its frame. Godot 3 resamples
/// a clip by a clock that drifts early, and would show the jump half done or a frame late.
void snap_early(Track& track, double fps);
void snap_early(MorphTrack& track, double fps);

}  // namespace animspec
