#include "formats/fbx/motion/euler.hpp"

#include <cmath>

namespace animspec::fbx {

bool uses_rotation_space(const Properties& model) {
    return model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
}

AxisOrder rotation_order_of(const Properties& model) {
    constexpr std::array<AxisOrder, 6> kOrders{{kXyz, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    if (!uses_rotation_space(model)) return kXyz;
    return kOrders[index_below(model.number("RotationOrder", 0), kOrders.size()).value_or(0)];
}

Quat from_euler(const Vec3& angles_deg, const AxisOrder& order) {
    Quat turn = Quat::Identity();
    for (const int axis : order) {
        if (angles_deg[axis] != 0) turn = turn_about(Vec3::Unit(axis), radians(angles_deg[axis])) * turn;
    }
    return turn;
}

Vec3 to_euler(const Quat& turn, const AxisOrder& order) {
    const auto [first, middle, last] = order;
    const double sign = middle == (first + 1) % 3 ? 1 : -1;
    const Mat3 matrix = turn.toRotationMatrix();
    const double cosine = std::hypot(matrix(first, first), matrix(middle, first));
    Vec3 angles = Vec3::Zero();
    angles[middle] = std::atan2(-sign * matrix(last, first), cosine);
    if (cosine > 1e-7) {
        angles[first] = std::atan2(sign * matrix(last, middle), matrix(last, last));
        angles[last] = std::atan2(sign * matrix(middle, first), matrix(first, first));
    } else {
        // The first and last axes coincide.
        angles[first] = std::atan2(-sign * matrix(middle, last), matrix(middle, middle));
    }
    return degrees(1) * angles;
}

}  // namespace animspec::fbx
