#pragma once

#include "anim/scene.hpp"
#include "formats/gltf/accessor.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// The triangles of every node's mesh. A malformed mesh gives none, unless it is `Undecodable`.
Scene read_scene(const File& file, const NodeTree& tree, const std::vector<int>& morphs);

/// Three vertices for each, and none for points or lines.
std::vector<std::uint32_t> read_triangles(const File& file, AccessorReader& reader, const Item& primitive,
                                          std::size_t vertex_count);

}  // namespace animspec::gltf
