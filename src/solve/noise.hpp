#pragma once

#include <cstdint>

namespace animspec {

/// Smooth noise in [-1, 1] that takes a new random value at each whole position.
struct Noise {
    std::uint64_t seed = 0;
    std::int64_t period = 0;  ///< It repeats after this many values; 0 for never.

    double at(double position) const;
};

}  // namespace animspec
