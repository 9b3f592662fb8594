#pragma once

#include <vector>

namespace animspec {

/// How a wanted angle changes on the way to one moment, and how much of that a body may follow at once.
struct AngleStep {
    double change = 0;
    double allowed = 0;
};

struct LagOptions {
    bool circular = true;  ///< Whether the body may go round the other way.
    bool cyclic = false;   ///< The last moment is the first again, and gets the same lag.
};

/// What to add to the wanted angle at each moment so that it never flips, and catches up as soon as it may.
/// It is 0 wherever every change is allowed. The first step is not read.
std::vector<double> lag_behind(const std::vector<AngleStep>& steps, LagOptions options);

}  // namespace animspec
