#pragma once

#include <set>

#include "anim/track.hpp"

namespace animspec {

/// A bone that moves in every way takes 80 bytes a frame, so this many are 2 GB.
constexpr double kMostBoneFrames = 25e6;

/// The `fps` of its extras, or else a usual rate on whose frames its keys lie, or else 30.
double frame_rate_of(const Animation& animation);

/// The `loop` of its extras or, as engines have it, whether its name says so.
bool loops(const Animation& animation);

/// The `events` of its extras, at its own rate. Those that lack a name or a frame are left out.
std::vector<Event> events_of(const Animation& animation);

/// The frames, from its first key, at which a track jumps.
std::set<int> jump_frames(const Animation& animation, double fps);

/// A pose at each frame from the first key to the last, with a snap wherever a track jumps.
/// Throws a `limit-exceeded` `Failure` for a clip that is too long.
Clip resample(const Skeleton& skeleton, const Animation& animation, double fps);

}  // namespace animspec
