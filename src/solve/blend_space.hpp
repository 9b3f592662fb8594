#pragma once

#include <vector>

#include "anim/math.hpp"

namespace animspec {

/// How much of each sample to take at `point`. The weights sum to 1, change without a jump, and give a
/// sample alone at its own place. Along a line, they are linear between the two neighbours. Samples must
/// differ.
std::vector<double> blend_weights(const std::vector<Vec3>& samples, const Vec3& point);

}  // namespace animspec
