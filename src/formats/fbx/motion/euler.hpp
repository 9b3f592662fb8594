#pragma once

#include <array>

#include "formats/fbx/file/graph.hpp"

namespace animspec::fbx {

/// The three axes, in the order in which their turns are made.
using AxisOrder = std::array<int, 3>;
constexpr AxisOrder kXyz{0, 1, 2};

/// Whether a model's rotation order, and its turns before and after, are switched on.
bool uses_rotation_space(const Properties& model);

AxisOrder rotation_order_of(const Properties& model);

Quat from_euler(const Vec3& angles_deg, const AxisOrder& order = kXyz);

/// The angles whose middle one is within 90 degrees.
Vec3 to_euler(const Quat& turn, const AxisOrder& order);

}  // namespace animspec::fbx
