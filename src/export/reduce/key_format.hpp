// The ways in which core glTF can hold a track's keys.
#pragma once

#include "export/reduce.hpp"
#include "export/reduce/curve.hpp"

namespace animspec::reduction {

constexpr int kTimeBytes = sizeof(float);

struct KeyFormat {
    Channel channel = Channel::Rotation;
    Interpolation interpolation = Interpolation::Linear;
    bool is_16_bit = false;

    bool is_spline() const { return interpolation == Interpolation::CubicSpline; }

    /// Of one key, without its time.
    int value_bytes() const {
        return (channel == Channel::Rotation ? 4 : 3) * (is_16_bit ? 2 : 4) * (is_spline() ? 3 : 1);
    }

    /// As a file holds it.
    ChannelValue rounded_value(const ChannelValue& value) const;

    /// The same for a tangent, which in 16 bits is cut off at 1 a second.
    ChannelValue rounded_tangent(const ChannelValue& tangent) const;
};

/// three.js does not normalise a key, so a rotation that is not of unit length also distorts the bone.
/// This is the most that it moves a point, for each metre from the joint.
inline double distortion(double length_error, const ChannelValue& rotation) {
    return 2 * length_error * rotation.head<3>().norm();
}

/// How far the squared length of a rotation is from 1.
inline double length_error(const ChannelValue& rotation) {
    return std::abs(rotation.squaredNorm() - 1);
}

}  // namespace animspec::reduction
