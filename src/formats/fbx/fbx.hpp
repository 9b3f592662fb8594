// Reads Autodesk's FBX, binary or text. fbx.cpp lists the steps.
#pragma once

#include <string_view>

#include "body/asset.hpp"
#include "platform/read_log.hpp"

namespace animspec::fbx {

/// `bytes` start at the file's first word. `path` names the asset and locates its textures, which are noted
/// in `reads`. Throws an `invalid-rig` or `limit-exceeded` `Failure`.
Asset read_asset(std::string_view bytes, const Path& path, ReadLog& reads);

}  // namespace animspec::fbx
