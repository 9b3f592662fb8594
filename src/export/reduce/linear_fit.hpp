// Picks the keys of a linear track from among its frames.
#pragma once

#include "export/reduce/descent.hpp"

namespace animspec::reduction {

/// Few keys, such that `descent` allows every frame within `limit`, and settles them there. It takes
/// O(n log n) at worst.
Track fit_linear(const Curve& curve, Descent& descent, double limit);

}  // namespace animspec::reduction
