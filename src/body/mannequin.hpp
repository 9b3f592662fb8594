#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "anim/skeleton.hpp"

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

/// A generated or imported character. Its bones' `node`s are the numbers from 0, in any order.
struct Mannequin {
    std::string name;
    Skeleton skeleton;
    std::vector<Surface> surfaces;
    Vec3 forward = Vec3::UnitZ();
};

/// A bone given by its two ends, which must differ, in glTF's world.
struct BoneLayout {
    std::string name;
    int parent = -1;  ///< An index into the same list.
    Vec3 head = Vec3::Zero();
    Vec3 tail = Vec3::UnitY();
    std::optional<Vec3> hinge;  ///< Its local X. By default, the one that Blender gives a roll of 0.
};

/// A skeleton of joints, each with its `tail` on its own Y axis. `bones` may be in any order, with no cycle.
Skeleton lay_out_skeleton(const std::vector<BoneLayout>& bones);

/// A mannequin for any skeleton from `lay_out_skeleton`, shaped by its bones' lengths and names.
Mannequin dress_skeleton(std::string name, Skeleton skeleton, const Vec3& forward);

}  // namespace animspec
