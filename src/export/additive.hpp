// Clips that an engine adds to others.
#pragma once

#include <vector>

#include "anim/track.hpp"
#include "motion/program.hpp"

namespace animspec {

/// What an additive clip is a difference from.
Pose additive_reference(const Program& program, const Clip& baked);

/// The difference from `reference` at each moment, applied to `rest`.
Clip difference_on(const Pose& rest, const Pose& reference, const Program& program, const Clip& baked);

/// Turns the keys, none of them a spline's, of such a clip into the bare differences that Bevy adds.
void make_raw_differences(const Skeleton& skeleton, const Pose& reference, std::vector<Track>& tracks);
void make_raw_differences(const Morphs& morphs, std::vector<MorphTrack>& tracks);

/// Makes each linear track of such a clip start at rest, since three.js subtracts a track's first key.
void start_at_rest(const Skeleton& skeleton, std::vector<Track>& tracks);
void start_at_rest(const Morphs& morphs, std::vector<MorphTrack>& tracks);

}  // namespace animspec
