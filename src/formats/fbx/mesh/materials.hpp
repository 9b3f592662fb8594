#pragma once

#include "body/asset.hpp"
#include "formats/fbx/file/graph.hpp"
#include "platform/read_log.hpp"

namespace animspec::fbx {

/// A material of the asset, and how its texture lies on a mesh.
struct Paint {
    std::size_t material = 0;
    std::string_view uv_set;
    Vec3 uv_scale = Vec3::Ones();
    Vec3 uv_offset = Vec3::Zero();
};

/// Adds each material and image to an asset once, when a mesh first uses it.
class Materials {
public:
    /// Textures that are not embedded are looked for near `path`, and noted in `reads`.
    Materials(const Graph& graph, const Path& path, ReadLog& reads, Asset& asset);

    /// `material` is null for polygons that have none. Without UVs its texture is left out.
    const Paint& paint_of(const Object* material, bool has_uvs);

private:
    const Object* colour_texture_of(const Object& material) const;
    const Record* content_of(const Object& video) const;
    std::optional<std::size_t> image_of(const Object& texture);

    const Graph& graph_;
    const Path& path_;
    ReadLog& reads_;
    Asset& asset_;
    std::map<std::pair<const Object*, bool>, Paint> paints_;
    std::map<std::string_view, const Record*> embedded_;  ///< By stated path.
    /// By embedded content, or else by stated path.
    std::map<std::pair<const Record*, std::string_view>, std::optional<std::size_t>> images_;
};

}  // namespace animspec::fbx
