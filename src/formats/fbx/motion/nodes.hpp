#pragma once

#include "formats/fbx/motion/stack.hpp"

namespace animspec::fbx {

/// What a model takes of its parent's scale.
enum class Inheritance {
    Whole,         ///< As in glTF.
    AlongOwnAxes,  ///< The parent's three factors, applied to its own axes.
    NotParents,    ///< Only what the parent inherited, as with Maya's segment scale compensation.
};

struct Node {
    const Object* model = nullptr;  ///< Null for the scene's root.
    int parent = -1;
    Inheritance inheritance = Inheritance::Whole;
    /// No transform of glTF's can undo an uneven scale of the parent and also turn. So such a model gets a
    /// node above it, which only undoes the scale. That node has the same `model`.
    bool is_unscaler = false;
};

/// In depth-first order, from the scene's root.
struct Hierarchy {
    std::vector<Node> nodes;
    std::map<const Object*, int> by_model;

    int size() const { return static_cast<int>(nodes.size()); }
    const Node& operator[](int node) const { return nodes[node]; }
    std::string name_of(int node) const;

    /// The node of its model's parent, past any unscaler.
    int model_above(int node) const;
};

Hierarchy read_hierarchy(const Graph& graph, const Settings& settings, const std::vector<Stack>& stacks);

}  // namespace animspec::fbx
