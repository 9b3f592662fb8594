#pragma once

#include "formats/gltf/item.hpp"

namespace animspec::gltf {

/// Refuses a file that asks its reader for a version of glTF, or an extension, that is unknown here.
void check_requirements(const Item& root);

}  // namespace animspec::gltf
