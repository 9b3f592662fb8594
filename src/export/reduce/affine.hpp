// Transforms in floats, four to a vector instruction. Floats are enough, as reduction carries errors
// themselves down the skeleton, and never subtracts one place from another.
#pragma once

#include <cmath>

#include "anim/transform.hpp"

namespace animspec::reduction {

/// x y z 0. Eigen builds its vectors in memory, which here would take twice the time.
using Vector = float __attribute__((vector_size(4 * sizeof(float))));

/// From the first three numbers of an Eigen vector or quaternion.
template <class Doubles>
Vector vector_of(const Doubles& value) {
    return Vector{static_cast<float>(value.x()), static_cast<float>(value.y()), static_cast<float>(value.z()),
                  0};
}

inline float dot(Vector a, Vector b) {
    const Vector products = a * b;
    return products[0] + products[1] + products[2];
}

inline float length(Vector vector) {
    return std::sqrt(dot(vector, vector));
}

inline Vector cross(Vector a, Vector b) {
    const auto rolled = [](Vector v) { return Vector{v[1], v[2], v[0], v[3]}; };
    return rolled(a * rolled(b) - rolled(a) * b);
}

/// A matrix, by its columns.
struct Linear {
    Vector x{};
    Vector y{};
    Vector z{};
};

constexpr Linear kIdentity{Vector{1, 0, 0, 0}, Vector{0, 1, 0, 0}, Vector{0, 0, 1, 0}};

inline Linear operator+(const Linear& a, const Linear& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector operator*(const Linear& linear, Vector vector) {
    return linear.x * vector[0] + linear.y * vector[1] + linear.z * vector[2];
}

[[gnu::always_inline]] inline Linear operator*(const Linear& a, const Linear& b) {
    return {a * b.x, a * b.y, a * b.z};
}

/// `linear` after a scale along its own axes.
inline Linear scaled(const Linear& linear, Vector scale) {
    return {linear.x * scale[0], linear.y * scale[1], linear.z * scale[2]};
}

/// The matrix of a unit quaternion, less the identity. It stays precise for a small turn.
inline Linear turn_less_identity(const Quat& rotation) {
    const Vector axis = vector_of(rotation);
    const Vector twice = axis + axis;
    const Vector spin = static_cast<float>(rotation.w()) * twice;
    const float shrink = dot(axis, twice);
    return {axis[0] * twice + Vector{-shrink, spin[2], -spin[1], 0},
            axis[1] * twice + Vector{-spin[2], -shrink, spin[0], 0},
            axis[2] * twice + Vector{spin[1], -spin[0], -shrink, 0}};
}

/// `linear` after a turn about its own axes.
inline Linear turned(const Linear& linear, const Quat& rotation) {
    return linear + linear * turn_less_identity(rotation);
}

/// On a bone that is scaled flat, the huge result lets no error at all pass.
inline Linear inverse_or_huge(const Linear& linear) {
    constexpr float kHuge = 1e12F;
    const Vector a = cross(linear.y, linear.z);
    const Vector b = cross(linear.z, linear.x);
    const Vector c = cross(linear.x, linear.y);
    const float determinant = dot(a, linear.x);
    if (determinant == 0) return scaled(kIdentity, Vector{} + kHuge);
    const Linear transposed{Vector{a[0], b[0], c[0], 0}, Vector{a[1], b[1], c[1], 0},
                            Vector{a[2], b[2], c[2], 0}};
    return scaled(transposed, Vector{} + 1 / determinant);
}

struct Affine {
    Linear linear = kIdentity;
    Vector position{};
};

inline Affine operator*(const Affine& parent, const Transform& local) {
    return {scaled(turned(parent.linear, local.rotation), vector_of(local.scale)),
            parent.position + parent.linear * vector_of(local.translation)};
}

}  // namespace animspec::reduction
