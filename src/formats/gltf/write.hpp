#pragma once

#include <string>
#include <vector>

#include "formats/gltf/clips.hpp"
#include "formats/gltf/package.hpp"

namespace animspec::gltf {

/// `package` as a GLB with `clips` added. `stored` are the clips that the package holds.
GlbBytes write_glb(const File& file, const NodeTree& tree, const Model& model, const Package& package,
                   const LazyList<StoredClip>& stored, const std::vector<Animation>& clips, bool sign);

}  // namespace animspec::gltf
