#pragma once

#include <vector>

#include "gltf/nodes.hpp"

namespace animspec::gltf {

using VerticesByBone = std::vector<std::vector<Vec3>>;

/// For each bone, the world positions at rest of the vertices that follow it most. Primitives that
/// cannot be decoded, such as Draco's, are left out.
VerticesByBone read_carried_vertices(const File& file, const NodeTree& tree);

}  // namespace animspec::gltf
