#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "animspec/anim/skeleton.hpp"

namespace animspec {

/// A vertex in world space, at rest.
struct SkinnedVertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{};
    std::array<std::uint16_t, 4> bones{};  ///< Bone indices; 0 where the weight is 0.
    std::array<float, 4> weights{};
};

/// Triangles of one colour.
struct Surface {
    std::string name;
    std::array<float, 3> colour{};  ///< Linear RGB.
    std::vector<SkinnedVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// A generated character. Every bone is a joint whose `node` is its own index.
struct Mannequin {
    std::string name;
    Skeleton skeleton;
    std::vector<Surface> surfaces;
    Vec3 forward = Vec3::UnitZ();
};

}  // namespace animspec
