// Picks the keys of a linear track. It knows nothing of the hierarchy, which is behind `Judge`.
#pragma once

#include <functional>
#include <vector>

#include "solve/reduce/curve.hpp"

namespace animspec::reduction {

/// Whether a player may show `value` at `frame`.
using Judge = std::function<bool(int frame, const ChannelValue& value)>;

struct Fit {
    Track track;
    std::vector<ChannelValue> played;  ///< What a player shows at each frame.
};

/// Few keys, such that `judge` accepts every frame that is not a key. It takes O(n log n) at worst.
Fit fit_linear(const Curve& curve, const Judge& judge);

}  // namespace animspec::reduction
