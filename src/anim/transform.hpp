#pragma once

#include <vector>

#include "anim/math.hpp"

namespace animspec {

/// A bone relative to its parent, as glTF stores it.
struct Transform {
    Quat rotation = Quat::Identity();
    Vec3 translation = Vec3::Zero();
    Vec3 scale = Vec3::Ones();

    bool operator==(const Transform&) const = default;
};

/// A bone in glTF's world: Y is up.
struct WorldTransform {
    /// How the bone is turned, without scale. Under a mirroring scale, `linear` is this times a negative
    /// number, so a world turn converts to a bone's own space in the same way, mirrored or not.
    Quat rotation = Quat::Identity();
    Mat3 linear = Mat3::Identity();
    Vec3 position = Vec3::Zero();

    Vec3 point_to_world(const Vec3& local) const { return position + linear * local; }
    Vec3 point_to_local(const Vec3& world) const { return vector_to_local(world - position); }
    Vec3 vector_to_local(const Vec3& world) const;
    bool is_mirrored() const;

    /// How far the scale is from being the same in every direction: 0 for even, about 0.1 for a tenth.
    double unevenness() const;
};

WorldTransform operator*(const WorldTransform& parent, const Transform& local);

/// Linear in translation and scale, and along the shorter arc in rotation.
Transform blend(const Transform& from, const Transform& to, double t);

/// One transform for each bone of a skeleton.
using Pose = std::vector<Transform>;
using WorldPose = std::vector<WorldTransform>;

}  // namespace animspec
