// Angles that follow something, and must not flip when it does.
#pragma once

#include <vector>

#include "solve/lag.hpp"

namespace animspec {

/// What to add to an angle at each moment so that each jump becomes an eased turn, from `reach` moments
/// before it to as many after. A change is a jump in part from its `allowed` size, and wholly from twice
/// that. No turn is spread past a step that allows a whole revolution, which is a cut. The first step is not
/// read.
std::vector<double> spread_jumps(const std::vector<AngleStep>& steps, int reach, LagOptions options);

/// Headings in [-pi, pi], of which those within `margin` of half a turn are moved to the side that they came
/// from or go to. So they change sides at most once for each time that they pass behind.
std::vector<double> without_dither(std::vector<double> headings, double margin, bool cyclic);

}  // namespace animspec
