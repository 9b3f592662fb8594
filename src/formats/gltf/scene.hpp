#pragma once

#include "anim/scene.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// The triangles of every node's mesh. A mesh that cannot be decoded, such as Draco's, gives none.
Scene read_scene(const File& file, const NodeTree& tree);

}  // namespace animspec::gltf
