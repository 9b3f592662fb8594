// Buffer views that meshopt has compressed.
#pragma once

#include <string>

#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// The bytes of a view that is `compressed`. Throws `Undecodable`.
std::string decompress_view(const File& file, int view);

}  // namespace animspec::gltf
