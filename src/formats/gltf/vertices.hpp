#pragma once

#include <vector>

#include "anim/scene.hpp"
#include "formats/gltf/accessor.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// An accessor without data is all zeros, or is left to an extension that is not read here.
bool holds_data(const Accessor& accessor);

/// Four of each for a vertex.
struct InfluenceRows {
    RowView<std::uint32_t> joints;
    RowView<float> weights;
};

/// Every set of joints and weights among a primitive's attributes.
std::vector<InfluenceRows> view_influences(const File& file, AccessorReader& reader, const Item& attributes,
                                           std::size_t vertex_count);

/// One for each joint of a skin.
std::vector<SurfaceBind> read_binds(AccessorReader& reader, const NodeTree& tree, const Skin& skin);

}  // namespace animspec::gltf
