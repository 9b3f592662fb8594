#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "anim/track.hpp"
#include "body/mannequin.hpp"

namespace animspec {

struct EncodedImage {
    std::string mime_type;
    std::string bytes;
};

struct AssetMaterial {
    std::string name;
    std::array<float, 3> colour{};
    std::optional<std::size_t> image;  ///< It multiplies the colour.
};

/// The vertices that a morph moves, in rising order, and how far.
struct MorphTarget {
    std::vector<std::uint32_t> vertices;
    std::vector<std::array<float, 3>> offsets;
};

/// At least one triangle, all of one material.
struct AssetSurface {
    std::size_t material = 0;
    std::vector<SkinnedVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::array<float, 2>> uvs;      ///< From the image's top left. One for each vertex, or none.
    std::vector<std::array<float, 4>> colours;  ///< Likewise.
    std::vector<MorphTarget> targets;           ///< One for each of its mesh's.
};

struct AssetMesh {
    std::string name;
    BoneIndex holder = kNoBone;  ///< Unless it is skinned, the bone in whose space its vertices lie.
    std::vector<AssetSurface> surfaces;
    std::vector<std::string> target_names;
    std::vector<float> weights;  ///< Of its targets, at rest.
};

/// What a file of another format holds, in metres with Y up.
struct Asset {
    /// Only its name and skeleton are used. Some bones may be no joints; the joints have one root.
    Mannequin body;
    std::vector<EncodedImage> images;
    std::vector<AssetMaterial> materials;
    /// In the order of their holders, and the skinned ones last. Clips number the morphs through them.
    std::vector<AssetMesh> meshes;
    std::vector<Animation> clips;
};

}  // namespace animspec
