// Buffer views that meshopt has compressed.
#pragma once

#include <string>

#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// Opens the library, or throws a `Failure` that says how to install it.
void require_meshopt();

/// The bytes of a view that is `compressed`.
std::string decompress_view(const File& file, int view);

}  // namespace animspec::gltf
