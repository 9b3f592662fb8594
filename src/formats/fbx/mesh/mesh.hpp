#pragma once

#include "formats/fbx/mesh/materials.hpp"
#include "formats/fbx/mesh/shapes.hpp"

namespace animspec::fbx {

struct ReadMesh {
    AssetMesh mesh;               ///< Its holder and its vertices' bones are nodes.
    std::vector<Slider> sliders;  ///< Their stops are the mesh's targets.
};

/// The mesh of a node, if it has one with polygons. Skinned points that have no weight follow `carrier`.
std::optional<ReadMesh> read_mesh(const Scene& scene, int node, int carrier, Materials& materials);

}  // namespace animspec::fbx
