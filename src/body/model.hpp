#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "anim/morph.hpp"
#include "body/role.hpp"

namespace animspec {

/// What a rig's file states, before anything is inferred from it.
struct Model {
    Skeleton skeleton;
    /// The pose that the mesh was bound in. Empty unless the nodes were saved in a clearly different one.
    Pose bind_pose;
    Morphs morphs;

    /// Roles from metadata, such as VRM's.
    std::map<Role, BoneIndex> declared_roles;

    /// The world direction that the rig faces, where its kind of file fixes one.
    std::optional<Vec3> declared_forward;

    /// The world positions at rest of the vertices that follow a bone more than any other, or an even sample
    /// of at most so many. It reads the mesh when called, from any thread. Unset when there is no mesh.
    std::function<std::vector<Vec3>(BoneIndex, std::size_t most)> own_vertices;

    /// All of those, and those of the rigid meshes that hang from it.
    std::vector<Vec3> carried_vertices(BoneIndex bone) const;
};

}  // namespace animspec
