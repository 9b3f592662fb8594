#include "solve/jumps.hpp"

#include <algorithm>
#include <cmath>

#include "anim/math.hpp"

namespace animspec {

std::vector<double> spread_jumps(const std::vector<AngleStep>& steps, int reach, LagOptions options) {
    const int last = static_cast<int>(steps.size()) - 1;
    std::vector<double> offsets(steps.size());
    const auto slot = [&](int moment) {
        return options.cyclic ? ((moment - 1) % last + last) % last + 1 : moment;
    };
    const auto joins = [&](int step) {
        return (options.cyclic || (step >= 1 && step <= last)) && steps[slot(step)].allowed < 2 * kPi;
    };
    for (int step = 1; step <= last; ++step) {
        const double change = options.circular ? wrap_angle(steps[step].change) : steps[step].change;
        if (std::abs(change) <= steps[step].allowed) continue;
        const double jump = change * smoothstep(std::abs(change) / steps[step].allowed - 1);
        for (int away = 0; away < reach && joins(step - away); ++away)
            offsets[slot(step - 1 - away)] += jump * smoothstep(0.5 - (away + 0.5) / (2 * reach));
        for (int away = 0; away < reach && joins(step + away); ++away)
            offsets[slot(step + away)] -= jump * smoothstep(0.5 - (away + 0.5) / (2 * reach));
    }
    if (options.cyclic) offsets.front() = offsets.back();
    return offsets;
}

std::vector<double> without_dither(std::vector<double> headings, double margin, bool cyclic) {
    const auto is_behind = [margin](double heading) { return std::abs(heading) > kPi - margin; };
    // A loop is read from a moment at which there is no doubt, round to the same one.
    const auto clear = std::find_if_not(headings.begin(), headings.end(), is_behind);
    const std::size_t size = headings.size();
    const bool goes_round = cyclic && clear != headings.end() && size > 1;
    const std::size_t start = goes_round ? clear - headings.begin() : 0;
    const auto at = [&](std::size_t i) -> double& {
        return headings[goes_round ? (start + i) % (size - 1) : i];
    };
    for (std::size_t first = 0; first < size; ++first) {
        std::size_t end = first;
        while (end < size && is_behind(at(end))) ++end;
        if (end == first) continue;
        const double from = at(first > 0 ? first - 1 : end % size);
        const double to = end < size ? at(end) : from;
        for (std::size_t i = first; i < end; ++i) {
            const double side = 2 * i < first + end ? from : to;
            if (at(i) * side < 0) at(i) += std::copysign(2 * kPi, side);
        }
        first = end;
    }
    if (goes_round) headings.back() = headings.front();
    return headings;
}

}  // namespace animspec
