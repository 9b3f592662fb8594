// Reads FBX and BVH files through Assimp, which is loaded on first use.
#pragma once

#include <optional>
#include <string_view>

#include "body/asset.hpp"
#include "platform/read_log.hpp"

namespace animspec::importing {

enum class Format { Fbx, Bvh };

/// By the first bytes, or else by the extension. Nothing for any other file, glTF under any name included.
std::optional<Format> format_of(std::string_view bytes, const Path& path);

/// `path` names the asset and locates its textures, which are noted in `reads`. Throws an `invalid-rig`
/// `Failure`. Assimp may crash or hang on a damaged file, so users' files are read in a worker: see
/// worker.hpp.
Asset read_asset(std::string_view bytes, Format format, const Path& path, ReadLog& reads);

}  // namespace animspec::importing
