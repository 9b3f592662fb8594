// What a player shows between two linear keys.
#pragma once

#include <algorithm>
#include <cmath>

#include "export/reduce/curve.hpp"

namespace animspec::reduction {

/// Whether a rotation is within 120 degrees of the last key. Were a bone to get farther, a loose tolerance
/// could lose a whole turn, or leave a player unsure of the way round.
template <class Four>
bool is_within_turn(const Four& key, const Four& value, Channel channel) {
    return channel != Channel::Rotation || key.dot(value) >= 0.5;
}

/// The most that adding a small `offset` to a rotation moves a point, for each metre from the joint.
inline double turn_of_offset(const ChannelValue& offset) {
    return 2 * offset.norm();
}

class Segment {
public:
    /// Rotations must have unit length.
    Segment(const ChannelValue& from, const ChannelValue& to, Channel channel) : from_(from), to_(to) {
        // From the chord, as the dot product is useless for small turns of floats.
        if (channel == Channel::Rotation) versine_ = (to - from).squaredNorm() / 2;
        if (versine_ > kWidestSeries) arc_ = std::acos(1 - versine_);
    }

    /// For `t` from 0 to 1.
    ChannelValue at(double t) const {
        if (versine_ == 0) return from_ + t * (to_ - from_);
        return weight(1 - t) * from_ + weight(t) * to_;
    }

    /// What a player that blends rotations by normalised lerp adds to `at(t)`, which is `spherical`.
    ChannelValue lerp_offset(double t, const ChannelValue& spherical) const {
        if (versine_ == 0) return ChannelValue::Zero();
        return (from_ + t * (to_ - from_)).normalized() - spherical;
    }

private:
    /// A turn of 11 degrees, up to which the series is out by less than 1e-8.
    static constexpr double kWidestSeries = 0.005;

    /// sin(t arc) / sin(arc), which for most segments needs no sines.
    double weight(double t) const {
        if (versine_ > kWidestSeries) return std::sin(t * arc_) / std::sin(arc_);
        return t * (1 + (1 - t * t) * versine_ * (1.0 / 3) * (1 + (4 - t * t) * versine_ * 0.1));
    }

    ChannelValue from_;
    ChannelValue to_;
    double versine_ = 0;  ///< 1 - cos(arc).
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
