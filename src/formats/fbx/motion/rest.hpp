#pragma once

#include "anim/transform.hpp"
#include "formats/fbx/motion/nodes.hpp"

namespace animspec::fbx {

/// Takes a node from the file's units and axes to metres with Y up. It also moves the node's even scale at
/// rest into the lengths below it, since exporters change units by scaling the root by 100.
struct Conversion {
    Quat turn = Quat::Identity();  ///< Only for a node at the top.
    bool mirrors = false;          ///< In X, for a left-handed file.
    double metres_per_unit = 1;    ///< In the parent's space.
    double even_scale = 1;

    Transform operator()(Transform local) const;

    /// Does the same for a point in the node's own space.
    Affine of_contents() const;
};

/// A node in its bind pose where the file has one, and else as it hangs from its parent.
struct RestingNode {
    Affine world = Affine::Identity();  ///< In the file's units and axes.
    Conversion convert;
    Transform local;        ///< Converted.
    bool is_bound = false;  ///< Whether a skin uses it.
};

std::vector<RestingNode> read_rest(const Graph& graph, const Settings& settings, const Hierarchy& tree);

/// Refuses a transform that floats cannot hold.
void check_transform(const Transform& local, const Hierarchy& tree, int node);

}  // namespace animspec::fbx
