// Iterative IK, for chains of any length.
#pragma once

#include <vector>

#include "solve/angles.hpp"

namespace animspec {

/// A chain with every angle at zero, in world space.
struct ChainShape {
    struct Link {
        Vec3 position;
        TurnAxes axes;
        AngleLimits limits;
    };

    std::vector<Link> links;
    Vec3 tip;

    double length() const;
};

/// Pitch, yaw and roll for each link.
using ChainAngles = std::vector<Vec3>;

/// Where each joint is at these angles, and last the tip.
std::vector<Vec3> chain_points(const ChainShape& shape, const ChainAngles& angles);

/// The angles nearest to `start`, within the limits, that bring the tip to `target` or as near as can be.
ChainAngles solve_chain(const ChainShape& shape, const ChainAngles& start, const Vec3& target);

}  // namespace animspec
