// Our own random numbers: the standard library's distributions differ between implementations.
#pragma once

#include <cstdint>
#include <string_view>

namespace animspec {

/// The SplitMix64 step: neighbouring inputs give unrelated outputs.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

/// A seed from a short text.
constexpr std::uint64_t mix_text(std::uint64_t seed, std::string_view text) {
    for (const char letter : text) seed = mix_bits(seed ^ static_cast<unsigned char>(letter));
    return mix_bits(seed);
}

/// Mixed bits as a number in [0, 1).
constexpr double unit_fraction(std::uint64_t bits) {
    return static_cast<double>(bits >> 11U) * 0x1p-53;
}

}  // namespace animspec
