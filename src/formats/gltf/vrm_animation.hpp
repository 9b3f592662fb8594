#pragma once

#include <string>

#include "anim/track.hpp"
#include "body/vrm_animation.hpp"

namespace animspec::gltf {

/// A signed GLB with the extension VRMC_vrm_animation. The clip's tracks are on `nodes`.
std::string vrm_animation_bytes(const VrmAnimationNodes& nodes, const Animation& clip);

}  // namespace animspec::gltf
