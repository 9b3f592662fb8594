// Bounds the error of a whole subtree in constant time, from the error of its top bone.
#pragma once

#include <span>

#include "export/reduce/affine.hpp"

namespace animspec::reduction {

/// Holds every joint below a bone, as offsets from its joint. They lie both in a ball about the joint,
/// which suits a torso, and in a capsule from the joint to `tip`, which suits a limb.
struct Hull {
    Vector tip{};
    float girth = 0;  ///< The capsule's radius.
    float reach = 0;  ///< The ball's radius.
};

/// A hull whose joint is at `offset` from another joint.
struct PlacedHull {
    Vector offset{};
    Hull hull;
};

/// A hull about the origin that holds all of `parts`.
Hull enclose(std::span<const PlacedHull> parts);

/// A hull that holds the image of `hull`.
Hull transformed(const Linear& linear, const Hull& hull);

/// A bone's error in world space. The point at `offset` from its joint is out by `shift + stray * offset`,
/// and so is a point that a bone below it carries, if that bone is exact in its parent's space.
struct Drift {
    Linear stray;
    Vector shift{};

    /// Whether no joint in `hull`, and no point `kSkinDistanceM` from one, is out by more than `limit`.
    bool is_within(const Hull& hull, double limit) const;
};

}  // namespace animspec::reduction
