// Tells FBX and BVH files apart, and hands each to its reader.
#pragma once

#include <optional>
#include <string_view>

#include "body/asset.hpp"
#include "platform/read_log.hpp"

namespace animspec::importing {

enum class Format { Fbx, Bvh };

/// By the first bytes, or else by the extension. Nothing for any other file, glTF under any name included.
std::optional<Format> format_of(std::string_view bytes, const Path& path);

/// `path` names the asset and locates its textures, which are noted in `reads`. Throws an `invalid-rig` or
/// `limit-exceeded` `Failure` that names the file.
Asset read_asset(std::string_view bytes, Format format, const Path& path, ReadLog& reads);

}  // namespace animspec::importing
