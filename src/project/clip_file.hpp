// What `validate` and `diff` both need of clips that are read from files.
#pragma once

#include <string>
#include <vector>

#include "formats/gltf/document.hpp"

namespace animspec {

/// The labels of the bones that a clip animates and that have no partner in `partners`.
std::vector<std::string> unpaired_bones(const Skeleton& skeleton, const Animation& clip,
                                        const std::vector<BoneIndex>& partners);

/// Throws a `no-animation` `Failure` if the file has none.
std::vector<gltf::ClipInfo> required_clips(const gltf::Document& document, const Path& path);

}  // namespace animspec
