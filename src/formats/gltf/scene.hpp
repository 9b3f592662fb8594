#pragma once

#include "anim/scene.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// The triangles of every node's mesh. A malformed mesh gives none, unless it is `Undecodable`.
Scene read_scene(const File& file, const NodeTree& tree, const std::vector<int>& morphs);

}  // namespace animspec::gltf
