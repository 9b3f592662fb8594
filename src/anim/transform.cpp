#include "anim/transform.hpp"

#include <cmath>

namespace animspec {
namespace {

/// The signs of a scale as a turn: (1, -1, -1) is half a turn about X, and (-1, 1, 1) is minus that.
Quat half_turn_of_signs(const Vec3& scale) {
    const bool x = scale.x() < 0;
    const bool y = scale.y() < 0;
    const bool z = scale.z() < 0;
    if (x == y && y == z) return Quat::Identity();
    if (y == z) return {0, 1, 0, 0};
    return x == z ? Quat(0, 0, 1, 0) : Quat(0, 0, 0, 1);
}

}  // namespace

Vec3 WorldTransform::vector_to_local(const Vec3& world) const {
    // Under a scale of 0 there is no answer, and under one of nearly 0 there is none that a float can hold.
    constexpr double kLongest = 1e30;
    if (linear.determinant() == 0) return Vec3::Zero();
    const Vec3 local = linear.inverse() * world;
    return local.norm() < kLongest ? local : Vec3::Zero().eval();
}

bool WorldTransform::is_mirrored() const {
    return linear.determinant() < 0;
}

double WorldTransform::unevenness() const {
    const Mat3 squares = linear.transpose() * linear;
    const double mean = squares.trace() / 3;
    if (!(mean > 0)) return 0;
    return 0.75 * (squares / mean - Mat3::Identity()).cwiseAbs().maxCoeff();
}

[[gnu::flatten]] WorldTransform operator*(const WorldTransform& parent, const Transform& local) {
    WorldTransform world{parent.rotation * local.rotation,
                         parent.linear * (local.rotation.toRotationMatrix() * local.scale.asDiagonal()),
                         parent.point_to_world(local.translation)};
    if (local.scale.minCoeff() < 0) world.rotation *= half_turn_of_signs(local.scale);
    return world;
}

Transform blend(const Transform& from, const Transform& to, double t) {
    return {slerp(from.rotation, to.rotation, t), from.translation + t * (to.translation - from.translation),
            from.scale + t * (to.scale - from.scale)};
}

}  // namespace animspec
