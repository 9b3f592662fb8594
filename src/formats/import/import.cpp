#include "formats/import/import.hpp"

#include <algorithm>
#include <limits>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/import/fbx.hpp"
#include "formats/import/surfaces.hpp"

namespace animspec::importing {
namespace {

/// Without a byte order mark and leading space.
std::string_view from_first_word(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
}

void finish_asset(Asset& asset, Motion motion) {
    if (motion.bones.empty()) throw Failure(Code::InvalidRig, "it has no bones");
    if (motion.bones.size() > std::numeric_limits<std::uint16_t>::max())
        throw Failure(Code::InvalidRig, "it has more bones than a skin can hold");
    tidy_tracks(motion);
    for (std::size_t bone = 0; bone < motion.bones.size(); ++bone)
        motion.bones[bone].node = static_cast<int>(bone);
    asset.body.skeleton = Skeleton(std::move(motion.bones));
    asset.clips = std::move(motion.clips);
}

}  // namespace

std::optional<Format> format_of(std::string_view bytes, const Path& path) {
    const std::string_view start = from_first_word(bytes);
    if (start.starts_with("glTF") || start.starts_with('{')) return std::nullopt;
    if (start.starts_with("Kaydara FBX") || start.starts_with("; FBX") ||
        start.starts_with("FBXHeaderExtension"))
        return Format::Fbx;
    if (bvh::has_signature(bytes)) return Format::Bvh;
    const std::string extension = extension_of(path);
    if (extension == ".fbx") return Format::Fbx;
    if (extension == ".bvh") return Format::Bvh;
    return std::nullopt;
}

Asset read_asset(std::string_view bytes, Format format, const Path& path, ReadLog& reads) {
    if (format == Format::Bvh) return bvh::read_asset(bytes, path);
    const RawScene scene = read_raw_scene(from_first_word(bytes), format);
    Asset asset{.body = {.name = path.stem().string()}};
    const std::vector<Affine> bound = bind_pose(scene);
    Motion motion = fbx_motion(scene, bound);
    add_surfaces(asset, scene, bound, motion.bones, path, reads);
    finish_asset(asset, std::move(motion));
    return asset;
}

}  // namespace animspec::importing
