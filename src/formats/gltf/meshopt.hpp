// Buffer views that meshopt has compressed.
#pragma once

#include <string>

#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// The bytes of a view that is `compressed`. Throws `Undecodable`.
std::string decompress_view(const File& file, int view);

/// In the mode "ATTRIBUTES", and in version 0, which every decoder reads.
std::string compress_rows(std::string_view rows, std::size_t stride);

}  // namespace animspec::gltf
