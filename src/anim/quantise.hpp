// The number formats of EXT_meshopt_compression's filters for keys.
#pragma once

#include <array>
#include <cstdint>

#include "anim/math.hpp"

namespace animspec {

/// Steps from zero to the most that a component can be. The format wants each to end in two set bits.
inline constexpr std::array kRotationScales{7,   11,  15,  23,  31,   47,   63,   91,   127,   183,
                                            255, 363, 511, 723, 1023, 2047, 4095, 8191, 16383, 32767};

/// The three smallest components in steps, and then the scale with the place of the largest.
std::array<std::int16_t, 4> quantised_rotation(const float* xyzw, int scale);
/// As a decoder gives it: in 16 bits, and so not quite of unit length.
Quat rotation_of(const std::array<std::int16_t, 4>& quantised);

/// A number as a whole count of steps of 2 to the power of `exponent`, which must fit 24 bits.
std::int32_t steps_in(float number, int exponent);
std::uint32_t quantised_number(float number, int exponent);

}  // namespace animspec
