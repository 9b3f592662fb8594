// Which nodes of a scene are kept, and which of those are joints. Cameras, lights and the holders of meshes
// are no joints, so that they are not taken for parts of the body.
#pragma once

#include "body/asset.hpp"
#include "formats/fbx/scene.hpp"

namespace animspec::fbx {

/// For each node. The tracks of `clips` are by node.
std::vector<bool> find_joints(const Scene& scene, const std::vector<Animation>& clips);

/// For each node, the nearest joint at or above it, or else the topmost joint.
std::vector<int> find_carriers(const Hierarchy& tree, const std::vector<bool>& joints);

/// Gives the asset a skeleton of the joints and the nodes that move or hold something. Its meshes and clips,
/// which referred to nodes, then refer to those bones.
void add_skeleton(Asset& asset, const Scene& scene, const std::vector<bool>& joints);

}  // namespace animspec::fbx
