#pragma once

#include <vector>

#include "body/foot_roll.hpp"

namespace animspec {

/// A walk or run that is worked out from a few numbers, bound to a body.
struct Gait {
    struct Foot {
        double landing = 0;  ///< When it comes down, as a share of the cycle.
        FootPivots pivots;
    };

    Vec3 direction = Vec3::UnitZ();  ///< Level, in world space.
    double stride = 0;               ///< Metres that the ground passes in one cycle.
    double stance = 0.6;             ///< The share of the cycle that a foot is down.
    double step_height = 0;
    double effort = 0;  ///< From 0 for standing to 1 for the longest steps that the legs can take.
    bool runs = false;
    double weight = 0;  ///< These two run from -1 to 1.
    double energy = 0;
    std::vector<Foot> feet;  ///< For each of the rig's legs.
};

}  // namespace animspec
