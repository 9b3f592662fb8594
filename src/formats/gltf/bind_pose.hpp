// Many exporters leave the nodes in a frame of some clip. The inverse bind matrices still hold the rest pose.
#pragma once

#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// Empty unless it clearly differs from the nodes.
Pose read_bind_pose(const File& file, const NodeTree& tree);

}  // namespace animspec::gltf
