#pragma once

#include <string_view>
#include <vector>

#include "platform/files.hpp"

namespace animspec::gltf {

/// The external buffers and images that the bytes of a glTF file refer to. It
/// reads none of them, and also answers for a file that cannot be loaded.
std::vector<Path> find_sidecars(std::string_view bytes, const Path& path);

}  // namespace animspec::gltf
