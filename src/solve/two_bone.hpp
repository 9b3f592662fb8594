#pragma once

#include "anim/math.hpp"

namespace animspec {

/// A limb of two bones as it stands, in world space.
struct TwoBones {
    Vec3 root;
    Vec3 joint;
    Vec3 tip;
    Vec3 hinge;  ///< The unit axis about which a positive turn bends the joint the natural way.

    /// The joint's angle from straight, about the hinge alone. Negative is the wrong way.
    double flexion() const;

    /// The distance from root to tip at a given flexion.
    double span_at(double flexion_angle) const;

    /// The flexion in [0, pi] that brings the tip nearest to `span` from the root.
    double flexion_for(double span) const;
};

struct FlexionRange {
    double low = 0;
    double high = kPi;
};

/// World turns that reach a target: first `bend` at the joint, then `swing` at the root.
struct TwoBoneTurns {
    Quat bend;
    Quat swing;
};

/// Bends about the hinge alone, and swings the shortest way. Beyond reach, the limb points at the target.
TwoBoneTurns solve_two_bones(const TwoBones& limb, const Vec3& target, FlexionRange range = {});

}  // namespace animspec
