// Keys for a compressed clip. There a key that differs little from the last costs little, and a list of times
// costs much, so tracks keep evenly spaced keys and spend the tolerance on fewer bits.
#pragma once

#include <vector>

#include "anim/track.hpp"

namespace animspec {

/// Thins `tracks`, which have a key at each of their frames, and sets their `precision`. No joint, nor any
/// point 10 cm from one, moves by more than `tolerance_m`, under slerp or normalised lerp. What cannot be
/// rounded stays exact.
std::vector<Track> coarsened(const Skeleton& skeleton, const std::vector<Track>& tracks, double tolerance_m);

}  // namespace animspec
