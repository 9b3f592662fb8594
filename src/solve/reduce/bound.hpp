// Bounds the error of a whole subtree in constant time, from the error of its top bone.
#pragma once

#include <algorithm>
#include <cmath>

#include "animspec/anim/error.hpp"

namespace animspec::reduction {

/// A `WorldTransform` without the quaternion, which reduction would compute for nothing.
struct Affine {
    Mat3 linear = Mat3::Identity();
    Vec3 position = Vec3::Zero();
};

inline Affine operator*(const Affine& parent, const Affine& child) {
    return {parent.linear * child.linear, parent.position + parent.linear * child.position};
}

inline Affine affine_of(const Transform& local) {
    return {local.rotation.toRotationMatrix() * local.scale.asDiagonal(), local.translation};
}

/// Holds every joint below a bone, as offsets from its joint. They lie both in a ball about the joint,
/// which suits a torso, and in a capsule from the joint to `tip`, which suits a limb.
struct Hull {
    Vec3 tip = Vec3::Zero();
    double girth = 0;  ///< The capsule's radius.
    double reach = 0;  ///< The ball's radius.
};

/// A hull whose joint is at `offset` from another joint.
struct PlacedHull {
    Vec3 offset = Vec3::Zero();
    Hull hull;
};

/// A hull about the origin that holds all of `parts`.
Hull enclose(const std::vector<PlacedHull>& parts);

/// A hull that holds the image of `hull`.
Hull transformed(const Mat3& linear, const Hull& hull);

/// Where a bone and all that it carries should be at one frame.
class Target {
public:
    Target(const Affine& wanted, const Hull& hull);

    /// Whether, with the bone at `found` and the bones below it exact in their parents' spaces, no joint
    /// and no point `kSkinDistanceM` from one strays farther than `limit`.
    bool is_met(const Affine& found, double limit) const;

private:
    Affine wanted_;
    Mat3 to_local_;
    Hull hull_;
};

}  // namespace animspec::reduction
