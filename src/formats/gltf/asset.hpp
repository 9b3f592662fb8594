#pragma once

#include <string>

#include "body/asset.hpp"

namespace animspec::gltf {

/// A self-contained GLB with the asset's skeleton, meshes, textures and clips.
std::string asset_to_glb(Asset asset);

}  // namespace animspec::gltf
