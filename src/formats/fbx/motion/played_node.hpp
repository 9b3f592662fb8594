#pragma once

#include "anim/transform.hpp"
#include "formats/fbx/motion/nodes.hpp"
#include "formats/fbx/motion/property.hpp"

namespace animspec::fbx {

/// Whether a property of a model is one of those that place it.
bool places_model(std::string_view property);

/// A node's place in its parent over a take, as glTF would state it, in the file's units and axes.
class PlayedNode {
public:
    /// `node` is not the scene's root.
    PlayedNode(const Graph& graph, const Hierarchy& tree, int node, const Stack& stack);

    Transform at(double tick) const;
    Inputs inputs() const;

private:
    Transform placed(double tick) const;

    Node node_;
    AxisOrder order_;
    bool uses_rotation_space_;
    bool has_unscaler_;
    std::vector<PlayedProperty> placing_;  ///< None for an unscaler.
    /// The scales that multiply to the parent's, its own first. Only as many as make a difference are here.
    std::vector<PlayedProperty> scales_above_;
};

/// From a model's mesh to the model. Its children do not take part in it.
Affine geometric_transform(const Object& model);

Affine affine_of(const Transform& transform);

}  // namespace animspec::fbx
