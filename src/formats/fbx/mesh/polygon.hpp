#pragma once

#include <span>

#include "formats/fbx/file/graph.hpp"

namespace animspec::fbx {

/// Triangles that fill a polygon, concave or not, as three indices each into `corners`.
std::vector<std::size_t> triangulate(std::span<const Vec3> corners, Budget& budget);

}  // namespace animspec::fbx
