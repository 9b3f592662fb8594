#include "export/reduce/key_format.hpp"

#include <limits>

namespace animspec::reduction {
namespace {

ChannelValue as_floats(const ChannelValue& value) {
    return value.cast<float>().cast<double>();
}

ChannelValue from_steps(const Eigen::Array4d& steps) {
    return as_floats((steps / kStepsIn16Bits).max(-1).min(1).matrix());
}

}  // namespace

ChannelValue KeyFormat::rounded_value(const ChannelValue& value) const {
    return is_16_bit ? rotation_in_16_bits(value) : as_floats(value);
}

ChannelValue KeyFormat::rounded_tangent(const ChannelValue& tangent) const {
    return is_16_bit ? from_steps((tangent * kStepsIn16Bits).array().round()) : as_floats(tangent);
}

}  // namespace animspec::reduction

namespace animspec {

// The best of the 16 ways to round each component up or down.
Eigen::Vector4d rotation_in_16_bits(const Eigen::Vector4d& unit) {
    using namespace reduction;
    // The two signs of one rotation must round alike, or a loop's ends could differ.
    if (unit.w() < 0) return -rotation_in_16_bits(-unit);
    const Eigen::Array4d below = (unit * kStepsIn16Bits).array().floor();
    ChannelValue best = unit;
    double least = std::numeric_limits<double>::infinity();
    for (unsigned ups = 0; ups < 16; ++ups) {
        const ChannelValue rounded =
            from_steps(below + Eigen::Array4d(ups & 1U, ups >> 1U & 1U, ups >> 2U & 1U, ups >> 3U));
        const double turn = 2 * (rounded - rounded.dot(unit) * unit).norm();
        // The last term settles ties near the identity, where length does not matter.
        const double error = turn + distortion(length_error(rounded), unit) + 0.01 * length_error(rounded);
        if (error >= least) continue;
        least = error;
        best = rounded;
    }
    return best;
}

}  // namespace animspec
