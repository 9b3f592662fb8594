#include "solve/noise.hpp"

#include <cmath>

#include "anim/math.hpp"
#include "base/hash.hpp"

namespace animspec {

double Noise::at(double position) const {
    const auto value = [this](std::int64_t index) {
        if (period > 0) index = (index % period + period) % period;
        return 2 * unit_fraction(mix_bits(seed ^ mix_bits(static_cast<std::uint64_t>(index)))) - 1;
    };
    const double whole = std::floor(position);
    const auto index = static_cast<std::int64_t>(whole);
    return std::lerp(value(index), value(index + 1), smoothstep(position - whole));
}

}  // namespace animspec
