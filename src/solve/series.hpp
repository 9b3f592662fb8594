// Curves that are given by a few points, and rows of evenly spaced samples.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace animspec {

struct Knot {
    double at = 0;
    double value = 0;
};

/// A smooth curve through `knots` that overshoots none of them, and holds its end values.
double curve_through(std::span<const Knot> knots, double at);

/// The value between two samples, or at the nearer end.
template <class Value>
Value value_between(const std::vector<Value>& samples, double at) {
    const double inside = std::clamp(at, 0.0, static_cast<double>(samples.size() - 1));
    const auto before = static_cast<std::size_t>(inside);
    const Value& next = samples[std::min(before + 1, samples.size() - 1)];
    return samples[before] + (inside - static_cast<double>(before)) * (next - samples[before]);
}

/// Where samples that never fall first reach `value`.
double place_of_value(const std::vector<double>& rising, double value);

/// Each sample as the mean of those within `radius`, of which the nearer count more. The ends hold.
template <class Value>
std::vector<Value> blurred(std::vector<Value> samples, double radius) {
    const int size = static_cast<int>(samples.size());
    const int half = static_cast<int>(std::min(radius / 2 + 0.5, static_cast<double>(size)));
    for (int round = 0; round < 2 && half > 0; ++round) {
        const std::vector<Value> sharp = samples;
        const auto at = [&](int i) -> const Value& { return sharp[std::clamp(i, 0, size - 1)]; };
        Value sum = at(-half);
        for (int i = 1 - half; i <= half; ++i) sum += at(i);
        for (int i = 0; i < size; ++i) {
            samples[i] = sum / (2.0 * half + 1);
            sum += at(i + half + 1) - at(i - half);
        }
    }
    return samples;
}

}  // namespace animspec
