#pragma once

#include <optional>
#include <vector>

#include "anim/skeleton.hpp"
#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// What a node states beyond its `Bone`.
struct Node {
    BoneIndex bone = kNoBone;
    int mesh = kAbsent;
    int skin = kAbsent;
    int first_morph = 0;  ///< Where its mesh's targets stand among the model's morphs.
    int morph_count = 0;
    int expression = kAbsent;  ///< The morph that a VRM Animation keys as this node's X.
    int first_look = kAbsent;  ///< The first of the four morphs that one keys as its rotation.
    bool has_matrix = false;
    bool has_shear = false;  ///< So its bone's rest transform is only near its matrix.
};

struct Skin {
    std::vector<int> joints;
    int inverse_binds = kAbsent;
};

struct NodeTree {
    Skeleton skeleton;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    WorldPose at_rest;  ///< In the bind pose, if the nodes were saved in another.
};

/// Notes in `node` whether the matrix has shear, which is lost.
Transform decompose(const Eigen::Matrix4d& matrix, Node& node);

/// Every node becomes a bone but `wrapper`, a root that has no transform and only groups its children.
NodeTree read_node_tree(const File& file, int wrapper = kAbsent);

/// For `extras`, which may hold anything: none unless `json` is three numbers of a sane size.
std::optional<Vec3> vector_in(const Json& json);

}  // namespace animspec::gltf
