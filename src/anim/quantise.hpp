// The number formats of EXT_meshopt_compression's filters for keys.
#pragma once

#include <array>
#include <cstdint>

#include "anim/math.hpp"

namespace animspec {

constexpr int kFewestRotationBits = 4;
constexpr int kMostRotationBits = 16;

/// The three smallest components in `bits` each, and then the scale with the place of the largest.
std::array<std::int16_t, 4> quantised_rotation(const float* xyzw, int bits);
Quat rotation_of(const std::array<std::int16_t, 4>& quantised);

/// A number as a whole count of steps of 2 to the power of `exponent`, which must fit 24 bits.
std::int32_t steps_in(float number, int exponent);
std::uint32_t quantised_number(float number, int exponent);

}  // namespace animspec
