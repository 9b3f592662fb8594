#pragma once

#include "anim/morph.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// The targets of every node that has a mesh. It notes in `tree` where each node's stand.
Morphs read_morph_targets(const File& file, NodeTree& tree);

/// Adds the expressions and looks of a VRM avatar or animation, and notes the nodes through which an
/// animation keys them.
void read_expressions(const File& file, NodeTree& tree, Morphs& morphs);

}  // namespace animspec::gltf
