// What a player shows between two linear keys.
#pragma once

#include <cmath>

#include "solve/reduce/curve.hpp"

namespace animspec::reduction {

/// Whether a rotation is within 120 degrees of the last key. Were a bone to get farther, a loose tolerance
/// could lose a whole turn, or leave a player unsure of the way round.
template <class Vector>
bool is_within_turn(const Vector& key, const Vector& value, Channel channel) {
    return channel != Channel::Rotation || key.dot(value) >= 0.5;
}

class Segment {
public:
    /// Rotations must have unit length.
    Segment(const ChannelValue& from, const ChannelValue& to, Channel channel)
        : from_(from), step_(to - from) {
        if (channel != Channel::Rotation) return;
        // From the part across `from_`, as acos of the dot product is useless for small turns of floats.
        const double along = step_.dot(from_);
        const ChannelValue sideways = step_ - along * from_;
        const double sine = sideways.norm();
        if (sine == 0) return;
        arc_ = std::atan2(sine, 1 + along);
        step_ = sideways / sine;
    }

    /// For `t` from 0 to 1.
    ChannelValue at(double t) const {
        if (arc_ == 0) return from_ + t * step_;
        return std::cos(t * arc_) * from_ + std::sin(t * arc_) * step_;
    }

private:
    ChannelValue from_;
    ChannelValue step_;
    double arc_ = 0;
};

/// The longest span from 1 to `most` that `fits`, or 1. It gallops up from `guess`, since neighbouring
/// segments tend to be alike, and then bisects. The last span to fit is the one returned.
template <class Fits>
int longest_span(int most, int guess, Fits fits) {
    int good = 1;
    int bad = most + 1;
    for (int span = std::max(guess, 2), stride = 1; good + 1 < bad; stride *= 2) {
        span = std::min(span, most);
        (fits(span) ? good : bad) = span;
        if (bad <= most) break;
        span += stride;
    }
    while (good + 1 < bad) {
        const int span = (good + bad) / 2;
        (fits(span) ? good : bad) = span;
    }
    return good;
}

/// Whether all between `from` and `to` pass. It starts in the middle, which is the likeliest to fail.
template <class Passes>
bool all_between(int from, int to, Passes passes) {
    const int middle = (from + to + 1) / 2;
    for (int i = middle; i < to; ++i)
        if (!passes(i)) return false;
    for (int i = middle - 1; i > from; --i)
        if (!passes(i)) return false;
    return true;
}

}  // namespace animspec::reduction
