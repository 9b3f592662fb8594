// Avoid Eigen's FromTwoVectors and Affine::rotation(): each pulls in an SVD that adds seconds to every file
// that uses it.
#pragma once

#include <Eigen/Geometry>
#include <array>
#include <numbers>

namespace animspec {

using Vec3 = Eigen::Vector3d;
using Quat = Eigen::Quaterniond;
using Mat3 = Eigen::Matrix3d;

constexpr double kPi = std::numbers::pi;
constexpr double kGravity = 9.81;

constexpr double radians(double angle_deg) {
    return angle_deg * (kPi / 180);
}

constexpr double degrees(double angle) {
    return angle * (180 / kPi);
}

/// The same angle in [-pi, pi].
double wrap_angle(double angle);

/// 0 up to t = 0 and 1 from t = 1, with no jump in speed at either end.
double smoothstep(double t);

/// A right-handed turn about a unit axis.
Quat turn_about(const Vec3& axis, double angle);

/// The shortest turn from one direction to another. Neither need have unit length.
Quat turn_between(const Vec3& from, const Vec3& to);

/// The turn that takes `from` to `to`, and `from_side` as near to `to_side` as that leaves possible.
Quat turn_between(const Vec3& from, const Vec3& from_side, const Vec3& to, const Vec3& to_side);

/// Interpolates along the shorter arc, as glTF players do.
Quat slerp(const Quat& from, const Quat& to, double t);

/// Axis times angle, for the shorter arc, and its inverse.
Vec3 rotation_vector(const Quat& turn);
Quat from_rotation_vector(const Vec3& vector);

/// In [0, pi], and exact for small angles too.
double angle_between(const Vec3& a, const Vec3& b);
double angle_between(const Quat& a, const Quat& b);

/// The right-handed angle from `from` to `to`, as seen along the unit `axis`.
double signed_angle(const Vec3& from, const Vec3& to, const Vec3& axis);

/// The part of `turn` that is about the unit `axis`, in [-pi, pi].
double twist_angle(const Quat& turn, const Vec3& axis);

/// `vector` without its part along the unit `axis`.
Vec3 across(const Vec3& vector, const Vec3& axis);

/// `vector` without its height.
inline Vec3 horizontal(const Vec3& vector) {
    return {vector.x(), 0, vector.z()};
}

/// `vector` as seen in a mirror with the unit `normal`.
inline Vec3 reflected(const Vec3& vector, const Vec3& normal) {
    return vector - 2 * vector.dot(normal) * normal;
}

/// What `base` is multiplied by to give `scale`: 1 along an axis where it is 0.
inline Vec3 scale_ratio(const Vec3& scale, const Vec3& base) {
    return (base.array().abs() > 1e-12).select(scale.array() / base.array(), 1.0);
}

/// `vector` at unit length, or `fallback` when it is too short to have a direction.
Vec3 direction_or(const Vec3& vector, const Vec3& fallback);

inline std::array<float, 3> to_floats(const Vec3& vector) {
    return {static_cast<float>(vector.x()), static_cast<float>(vector.y()), static_cast<float>(vector.z())};
}

/// Some unit vector at a right angle to `vector`.
Vec3 any_perpendicular(const Vec3& vector);

}  // namespace animspec
