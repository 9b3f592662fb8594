// glTF has no Euler angles, pivots or layers, so what an FBX's curves do is sampled.
#pragma once

#include "formats/fbx/motion/property.hpp"

namespace animspec::fbx {

struct Moment {
    double tick = 0;
    /// Whether the keys around it are frames apart. Between the keys of a baked take the curves mean nothing,
    /// and may swing a whole turn.
    bool is_between_sparse_keys = false;
};

/// When to sample: at the take's ends and, if anything changes, at each frame, at each key and beside each
/// jump. Spends the budget for making `width` numbers at each.
std::vector<Moment> timeline_of(const Inputs& inputs, std::size_t width, const Stack& stack,
                                const Settings& settings, Budget& budget);

/// Appends a key's time, just after the last one if floats cannot tell them apart.
void push_time(std::vector<float>& times, float seconds);

}  // namespace animspec::fbx
