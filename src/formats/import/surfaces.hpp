#pragma once

#include "formats/import/raw.hpp"

namespace animspec::importing {

/// Adds the scene's meshes as they lie in the pose `bound`, skinned to `bones`, whose `node` is the scene's.
/// Textures that are not embedded are looked for near `path`.
void add_surfaces(Asset& asset, const RawScene& scene, const std::vector<Affine>& bound,
                  const std::vector<Bone>& bones, const Path& path, ReadLog& reads);

}  // namespace animspec::importing
