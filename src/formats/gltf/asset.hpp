#pragma once

#include <string>

#include "body/asset.hpp"

namespace animspec::gltf {

/// A self-contained GLB with the asset's skeleton, mesh, textures and clips.
std::string asset_to_glb(const Asset& asset);

}  // namespace animspec::gltf
