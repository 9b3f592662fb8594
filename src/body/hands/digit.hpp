// A finger or a thumb as a line of points that can be bent.
#pragma once

#include "body/body.hpp"
#include "body/hand_shapes.hpp"

namespace animspec::hands {

/// In the world, with the hand at rest.
struct Digit {
    std::vector<BoneIndex> bones;  ///< One to three, from the hand outward.
    std::vector<Vec3> points;      ///< Each joint, and then the tip.
    std::vector<Quat> turns;       ///< Of each bone, from rest.

    int size() const { return static_cast<int>(bones.size()); }
    Vec3 segment(int joint) const { return points[joint + 1] - points[joint]; }
    double length() const;

    /// Turns a joint and all that lies beyond it.
    void turn(int joint, const Quat& by);
};

struct Hand {
    Vec3 along;
    Vec3 palm;                   ///< The way that it faces.
    Vec3 thumbward;              ///< Across it.
    std::vector<Digit> fingers;  ///< From the thumb's side.
    std::optional<Digit> thumb;

    /// What a finger curls about.
    Vec3 hinge_of(const Digit& finger) const;
    /// How far a finger's joint is from straight.
    double curl_of(const Digit& finger, int joint) const;
    double finger_radius() const;
};

/// Where the skeleton does not tell where a digit ends, the mesh does if `reads_mesh`. Else it is guessed.
Hand hand_at_rest(const Body& body, Side side, bool reads_mesh);

std::vector<FingerRotation> local_rotations(const Skeleton& skeleton, const Hand& hand);

}  // namespace animspec::hands
