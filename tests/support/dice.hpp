#pragma once

#include <cstdint>

#include "anim/math.hpp"
#include "base/hash.hpp"

namespace animspec::test {

/// Seeded random values that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(mix_bits(seed)) {}

    double between(double low, double high) { return low + (high - low) * unit_fraction(mix_bits(++state_)); }
    Vec3 point(double extent) {
        return {between(-extent, extent), between(-extent, extent), between(-extent, extent)};
    }

    Vec3 direction() {
        for (;;) {
            const Vec3 candidate = point(1);
            if (candidate.norm() > 0.1 && candidate.norm() <= 1) return candidate.normalized();
        }
    }

    Quat rotation() {
        const Vec3 axis = direction();
        return turn_about(axis, between(-kPi, kPi));
    }

private:
    std::uint64_t state_;
};

}  // namespace animspec::test
