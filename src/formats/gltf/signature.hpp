#pragma once

#include "formats/gltf/json.hpp"

namespace animspec::gltf {

/// `asset` as an output of animspec has it, for `is_own_glb` to find. It must be the file's first member.
Json signed_asset(const Json& asset);

}  // namespace animspec::gltf
