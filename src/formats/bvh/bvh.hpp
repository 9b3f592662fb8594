// Reads Biovision motion captures. bvh.cpp lists the steps.
#pragma once

#include <string_view>

#include "body/asset.hpp"
#include "platform/paths.hpp"

namespace animspec::bvh {

/// Whether the first word is a BVH's, in any encoding that `read_asset` takes.
bool has_signature(std::string_view bytes);

/// The skeleton at rest and its clip, both named after `path`. A BVH states no unit, up axis, floor or rest
/// pose, so they are inferred: it stands on y = 0, in metres. Throws an `invalid-rig` `Failure` with the
/// line.
Asset read_asset(std::string_view bytes, const Path& path);

}  // namespace animspec::bvh
