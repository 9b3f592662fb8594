// Corrections that are solved for a whole clip at once.
#pragma once

#include <optional>
#include <vector>

#include "anim/math.hpp"

namespace animspec {

/// What is asked of the offset at one sample.
struct OffsetRule {
    std::optional<Vec3> value;
    Vec3 wish = Vec3::Zero();  ///< What it is drawn to if it has no value.
    double pull = 1;           ///< How strongly.
    /// From the sample before. Linked samples float together, unless one has a value.
    std::optional<Vec3> step;
};

struct Smoothness {
    /// In samples. A free offset dies away as a critically damped spring with this time does.
    double settle = 1;
    bool cyclic = false;  ///< The first sample follows the last.
};

/// The offsets nearest to their wishes, and smoothest, that keep the rules. It takes time linear in the
/// samples.
std::vector<Vec3> least_offsets(const std::vector<OffsetRule>& rules, Smoothness smoothness);

/// The same for offsets that must each be at least their `floor`.
std::vector<double> least_offsets_above(const std::vector<double>& floor, const std::vector<double>& wishes,
                                        Smoothness smoothness);

}  // namespace animspec
