#include "anim/math.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {

double wrap_angle(double angle) {
    return std::abs(angle) <= kPi ? angle : std::remainder(angle, 2 * kPi);
}

double smoothstep(double t) {
    t = std::clamp(t, 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

Quat turn_about(const Vec3& axis, double angle) {
    const double sine = std::sin(angle / 2);
    return {std::cos(angle / 2), sine * axis.x(), sine * axis.y(), sine * axis.z()};
}

Quat turn_between(const Vec3& from, const Vec3& to) {
    const double lengths = std::sqrt(from.squaredNorm() * to.squaredNorm());
    if (!(lengths > 0)) return Quat::Identity();
    const Vec3 axis = from.cross(to);
    const double real = lengths + from.dot(to);
    if (real < 1e-14 * lengths) return turn_about(any_perpendicular(from), kPi);
    return Quat(real, axis.x(), axis.y(), axis.z()).normalized();
}

Quat turn_between(const Vec3& from, const Vec3& from_side, const Vec3& to, const Vec3& to_side) {
    const Quat swing = turn_between(from, to);
    const Vec3 axis = direction_or(to, Vec3::UnitY());
    return turn_about(axis, signed_angle(swing * from_side, to_side, axis)) * swing;
}

Quat slerp(const Quat& from, const Quat& to, double t) {
    return from.slerp(t, to).normalized();
}

Vec3 rotation_vector(const Quat& turn) {
    const double sine = turn.vec().norm();
    if (sine == 0) return Vec3::Zero();
    return turn.vec() * (std::copysign(2 * std::atan2(sine, std::abs(turn.w())), turn.w()) / sine);
}

Quat from_rotation_vector(const Vec3& vector) {
    const double angle = vector.norm();
    return angle == 0 ? Quat::Identity() : turn_about(vector / angle, angle);
}

double angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(a.cross(b).norm(), a.dot(b));
}

double angle_between(const Quat& a, const Quat& b) {
    const Quat difference = a.conjugate() * b;
    return 2 * std::atan2(difference.vec().norm(), std::abs(difference.w()));
}

double signed_angle(const Vec3& from, const Vec3& to, const Vec3& axis) {
    return std::atan2(from.cross(to).dot(axis), across(from, axis).dot(across(to, axis)));
}

double twist_angle(const Quat& turn, const Vec3& axis) {
    return wrap_angle(2 * std::atan2(turn.vec().dot(axis), turn.w()));
}

Vec3 across(const Vec3& vector, const Vec3& axis) {
    return vector - vector.dot(axis) * axis;
}

Vec3 direction_or(const Vec3& vector, const Vec3& fallback) {
    const double length = vector.norm();
    return length > 1e-9 ? Vec3(vector / length) : fallback;
}

Vec3 any_perpendicular(const Vec3& vector) {
    const Vec3 other = std::abs(vector.x()) < std::abs(vector.y()) ? Vec3::UnitX() : Vec3::UnitY();
    return direction_or(vector.normalized().cross(other), Vec3::UnitX());
}

}  // namespace animspec
