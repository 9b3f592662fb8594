#include "anim/quantise.hpp"

#include <algorithm>
#include <cmath>

#include "anim/track.hpp"

namespace animspec {

std::array<std::int16_t, 4> quantised_rotation(const float* xyzw, int scale) {
    const auto largest = static_cast<int>(
        std::max_element(xyzw, xyzw + 4, [](float a, float b) { return std::abs(a) < std::abs(b); }) - xyzw);

    std::array<std::int16_t, 4> quantised{0, 0, 0, static_cast<std::int16_t>((scale & ~3) | largest)};
    for (int i = 0; i < 3; ++i) {
        const double share = std::copysign(std::sqrt(2.0), xyzw[largest]) * xyzw[(largest + 1 + i) % 4];
        quantised[i] = static_cast<std::int16_t>(std::lround(std::clamp(share, -1.0, 1.0) * scale));
    }
    return quantised;
}

Quat rotation_of(const std::array<std::int16_t, 4>& quantised) {
    const int largest = quantised[3] & 3;
    Eigen::Vector4d xyzw = Eigen::Vector4d::Zero();
    for (int i = 0; i < 3; ++i)
        xyzw[(largest + 1 + i) % 4] = quantised[i] / (std::sqrt(2.0) * (quantised[3] | 3));
    xyzw[largest] = std::sqrt(std::max(1 - xyzw.squaredNorm(), 0.0));
    return Quat(Eigen::Vector4d((xyzw * kStepsIn16Bits).array().round() / kStepsIn16Bits));
}

std::int32_t steps_in(float number, int exponent) {
    return static_cast<std::int32_t>(std::lround(std::ldexp(number, -exponent)));
}

std::uint32_t quantised_number(float number, int exponent) {
    return (static_cast<std::uint32_t>(steps_in(number, exponent)) & 0xffffffU) |
           static_cast<std::uint32_t>(exponent) << 24U;
}

}  // namespace animspec
