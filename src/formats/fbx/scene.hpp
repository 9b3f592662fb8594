#pragma once

#include "formats/fbx/motion/rest.hpp"

namespace animspec::fbx {

/// What both the clips and the meshes of a file are made from.
struct Scene {
    explicit Scene(std::string_view bytes)
        : graph(bytes),
          settings(read_settings(graph.tree())),
          stacks(read_stacks(graph, settings)),
          tree(read_hierarchy(graph, settings, stacks)),
          rest(read_rest(graph, settings, tree)) {}

    Graph graph;
    Settings settings;
    std::vector<Stack> stacks;
    Hierarchy tree;
    std::vector<RestingNode> rest;  ///< For each node.
};

}  // namespace animspec::fbx
