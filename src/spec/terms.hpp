// The small types that every part of a spec is made of.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/codec.hpp"

namespace animspec {

using codec::Named;
using codec::Triple;
using Name = Located<std::string>;

struct FrameRange {
    int first = 0;
    int last = 0;
};

/// In degrees.
struct Angles {
    double pitch = 0;
    double yaw = 0;
    double roll = 0;
};

/// One of a list that is joined by straight lines.
struct NumberKey {
    Origin origin;
    int frame = 0;
    double value = 0;
};

/// `keys` are in order, and not empty. The first and last hold.
inline double value_at(const std::vector<NumberKey>& keys, double frame) {
    const auto next =
        std::ranges::partition_point(keys, [frame](const NumberKey& key) { return key.frame <= frame; });
    if (next == keys.begin()) return next->value;
    const NumberKey& from = *std::prev(next);
    if (next == keys.end()) return from.value;
    return from.value + (next->value - from.value) * (frame - from.frame) / (next->frame - from.frame);
}

struct Interval {
    double low = 0;
    double high = 0;
};

}  // namespace animspec
