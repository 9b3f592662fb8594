#include "solve/lag.hpp"

#include <algorithm>

#include "anim/math.hpp"

namespace animspec {

std::vector<double> lag_behind(const std::vector<AngleStep>& steps, LagOptions options) {
    std::vector<double> lags(steps.size());
    const auto shortest = [&options](double angle) { return options.circular ? wrap_angle(angle) : angle; };
    const auto run_lap = [&] {
        for (std::size_t i = 1; i < steps.size(); ++i) {
            const double behind = shortest(steps[i].change - lags[i - 1]);
            lags[i] = std::clamp(behind, -steps[i].allowed, steps[i].allowed) - behind;
        }
    };
    run_lap();
    if (!options.cyclic || lags.back() == 0) return lags;

    lags.front() = lags.back();
    run_lap();
    const double left_over = shortest(lags.back() - lags.front());
    for (std::size_t i = 1; i < lags.size(); ++i)
        lags[i] -= left_over * static_cast<double>(i) / static_cast<double>(lags.size() - 1);
    return lags;
}

}  // namespace animspec
