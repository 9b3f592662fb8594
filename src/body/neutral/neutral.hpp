#pragma once

#include "body/body.hpp"

namespace animspec::anatomy {

/// Sets `rest` and `standing` on a rig that has its roles and facing.
void set_neutral_poses(Body& body);

/// A limb bone's direction, and the axis that swings its far end forward.
struct LimbFrame {
    Vec3 along;
    Vec3 hinge;

    TurnAxes axes() const { return {hinge, -along, along.cross(hinge)}; }
};

/// The frame of a hanging limb, carried out to point `along`.
LimbFrame limb_frame(const CharacterSpace& space, const Vec3& along);

/// An arm at rest. Bones that the rig lacks take the frame of the one before.
struct ArmFrames {
    double outward = 1;  ///< 1 for an arm that really is on the right, and -1 on the left.
    LimbFrame upper;
    LimbFrame lower;
    bool elbow_is_bent = false;  ///< So `lower.hinge` is the elbow's true hinge.
    Vec3 hand_along;
    Vec3 palm;  ///< The way that the palm faces.
};

ArmFrames arm_frames(const Body& body, Side side);

std::vector<TurnAxes> rest_axes(const Body& body, const ArmFrames& left, const ArmFrames& right);

}  // namespace animspec::anatomy
