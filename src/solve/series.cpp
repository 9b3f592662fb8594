#include "solve/series.hpp"

#include "solve/timing.hpp"

namespace animspec {
namespace {

double slope_at_knot(std::span<const Knot> knots, std::size_t index) {
    const auto span = [&knots](std::size_t from) { return knots[from + 1].at - knots[from].at; };
    const auto slope = [&](std::size_t from) {
        return (knots[from + 1].value - knots[from].value) / span(from);
    };
    if (index == 0) return slope(0);
    if (index + 1 == knots.size()) return slope(index - 1);
    return monotone_slope(slope(index - 1), span(index - 1), slope(index), span(index));
}

}  // namespace

double curve_through(std::span<const Knot> knots, double at) {
    const std::size_t next =
        std::ranges::partition_point(knots, [at](const Knot& knot) { return knot.at <= at; }) - knots.begin();
    if (next == 0) return knots.front().value;
    if (next == knots.size()) return knots.back().value;
    const Knot& from = knots[next - 1];
    const double span = knots[next].at - from.at;
    const double t = (at - from.at) / span;
    return from.value + t * t * (3 - 2 * t) * (knots[next].value - from.value) +
           span * t * (1 - t) * ((1 - t) * slope_at_knot(knots, next - 1) - t * slope_at_knot(knots, next));
}

double place_of_value(const std::vector<double>& rising, double value) {
    const std::size_t next = std::ranges::lower_bound(rising, value) - rising.begin();
    if (next == 0) return 0;
    if (next == rising.size()) return static_cast<double>(next - 1);
    return static_cast<double>(next) - (rising[next] - value) / (rising[next] - rising[next - 1]);
}

}  // namespace animspec
