// Turns along a line of bones, about the character's own directions.
#pragma once

#include <span>
#include <utility>

#include "body/body.hpp"

namespace animspec {

/// Adds a turn to a bone. It is given as a rotation vector in the world at rest, and goes with the bone's
/// parent.
inline void add_turn(const Body& body, PoseEditor& pose, BoneIndex bone, const Vec3& turn) {
    if (bone == kNoBone) return;
    const BoneIndex parent = body.skeleton().parent(bone);
    const Vec3 inward = parent == kNoBone ? turn : body.standing.world[parent].rotation.conjugate() * turn;
    pose.set_local_rotation(bone, from_rotation_vector(inward) * pose.local(bone).rotation);
}

inline void share_turn(const Body& body, PoseEditor& pose, std::span<const BoneIndex> bones,
                       const Vec3& turn) {
    for (const BoneIndex bone : bones) add_turn(body, pose, bone, turn / static_cast<double>(bones.size()));
}

/// From its base to its tip, at rest.
inline Vec3 line_of(const Body& body, const Appendage& part) {
    return part.tip - body.skeleton().rest_position(part.bones.front());
}

/// Where a bone of a tail or wing ends, at rest.
inline Vec3 end_of_bone(const Body& body, const Appendage& part, std::size_t index) {
    return index + 1 < part.bones.size() ? body.skeleton().rest_position(part.bones[index + 1]) : part.tip;
}

/// How far along it the middle of each bone lies, from 0 to 1.
inline std::vector<double> places_along(const Body& body, const Appendage& part) {
    std::vector<double> places;
    double length = 1e-9;
    for (std::size_t i = 0; i < part.bones.size(); ++i) {
        const double own = (end_of_bone(body, part, i) - body.skeleton().rest_position(part.bones[i])).norm();
        places.push_back(length + own / 2);
        length += own;
    }
    for (double& place : places) place /= length;
    return places;
}

/// Gives each bone of a tail or wing the pitch, yaw and roll from rest that `angles_at` has for its place
/// along it.
void shape_appendage(const Body& body, PoseEditor& pose, const Appendage& part, const auto& angles_at) {
    const std::vector<double> places = places_along(body, part);
    Vec3 before = Vec3::Zero();
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Vec3 angles = angles_at(places[i]);
        const TurnAxes& axes = body.standing.axes[part.bones[i]];
        const Vec3 own = angles - std::exchange(before, angles);
        add_turn(body, pose, part.bones[i], own.x() * axes.pitch + own.y() * axes.yaw + own.z() * axes.roll);
    }
}

}  // namespace animspec
