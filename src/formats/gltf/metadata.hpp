#pragma once

#include "body/model.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// Sets the roles and the facing that a VRM avatar or a generated mannequin declares.
void read_metadata(const File& file, const NodeTree& tree, Model& model);

/// What VRM 1 calls a humanoid's bone, such as "leftUpperArm". Empty if it has none in that role.
std::string vrm_name_of(Role role);

}  // namespace animspec::gltf
