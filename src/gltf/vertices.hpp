#pragma once

#include <vector>

#include "animspec/anim/scene.hpp"
#include "gltf/accessor.hpp"
#include "gltf/nodes.hpp"

namespace animspec::gltf {

/// Draco leaves its accessors without data.
bool holds_data(const Accessor& accessor);

/// Every set of joints and weights among a primitive's attributes.
std::vector<Influences> read_influences(const File& file, AccessorReader& reader, const Item& attributes,
                                        std::size_t vertex_count);

/// One for each joint of a skin.
std::vector<SurfaceBind> read_binds(AccessorReader& reader, const NodeTree& tree, const Skin& skin);

using VerticesByBone = std::vector<std::vector<Vec3>>;

/// For each bone, the world positions at rest of the vertices that follow it most. Primitives that
/// cannot be decoded, such as Draco's, are left out.
VerticesByBone read_carried_vertices(const File& file, const NodeTree& tree);

}  // namespace animspec::gltf
