// Makes a loop meet itself.
#pragma once

#include "body/body.hpp"
#include "motion/take.hpp"

namespace animspec {

/// Whether a clip ends in its first pose, one lap of `trajectory` further on.
bool meets_itself(const Body& body, const Clip& clip, const Trajectory& trajectory);

/// The pose that would make it so.
Pose closing_pose(const Body& body, const Clip& clip, const Trajectory& trajectory);

/// Brings the bones of a clip to `closing` at its end, bit by bit over its whole length.
void spread_gap(const Pose& closing, Clip& clip);

/// Recorded cycles seldom close exactly. A small gap is closed bit by bit over the whole clip.
void close_small_gap(const Body& body, Take& take);

}  // namespace animspec
