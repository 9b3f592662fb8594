// The small types that every part of a spec is made of.
#pragma once

#include <optional>
#include <string>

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

struct Interval {
    double low = 0;
    double high = 0;
};

}  // namespace animspec
