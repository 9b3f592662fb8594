#pragma once

#include <vector>

#include "anim/math.hpp"

namespace animspec {

/// A damped spring, solved in closed form, so that it is the same at any frame rate.
struct Spring {
    double halflife = 0.15;  ///< Seconds in which a swing dies to half.
    double frequency = 2;    ///< Swings a second; 0 settles without one.

    /// How far a point trails its anchor at each frame, given the anchor's velocity on the way from each
    /// frame to the next. It starts level with the anchor or, if `cyclic`, as it ends.
    std::vector<Vec3> trail(const std::vector<Vec3>& velocities, double fps, bool cyclic) const;
};

}  // namespace animspec
