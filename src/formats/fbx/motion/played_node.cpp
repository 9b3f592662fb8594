#include "formats/fbx/motion/played_node.hpp"

#include "base/lists.hpp"

namespace animspec::fbx {
namespace {

enum Placing {
    kTranslation,
    kRotation,
    kScaling,
    kPreRotation,
    kPostRotation,
    kRotationOffset,
    kRotationPivot,
    kScalingOffset,
    kScalingPivot
};

constexpr auto kPlacingNames = std::to_array<std::string_view>(
    {"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "PreRotation", "PostRotation", "RotationOffset",
     "RotationPivot", "ScalingOffset", "ScalingPivot"});

}  // namespace

bool places_model(std::string_view property) {
    return contains(kPlacingNames, property);
}

PlayedNode::PlayedNode(const Graph& graph, const Hierarchy& tree, int node, const Stack& stack)
    : node_(tree[node]),
      order_(rotation_order_of(node_.model->properties)),
      uses_rotation_space_(uses_rotation_space(node_.model->properties)),
      has_unscaler_(tree[node_.parent].is_unscaler) {
    const auto play = [&](int of, std::string_view name) {
        return PlayedProperty(graph, stack, *tree[of].model, name,
                              Vec3::Constant(name == kPlacingNames[kScaling] ? 1 : 0));
    };
    if (!node_.is_unscaler) {
        for (const std::string_view name : kPlacingNames) placing_.push_back(play(node, name));
    }
    if (!node_.is_unscaler && !has_unscaler_) {
        if (node_.inheritance == Inheritance::NotParents)
            scales_above_.push_back(play(node_.parent, kPlacingNames[kScaling]));
        return;
    }
    bool counts = true;
    for (int above = tree.model_above(node);; above = tree.model_above(above)) {
        graph.budget().spend(1, "chains of nodes");
        if (counts) scales_above_.push_back(play(above, kPlacingNames[kScaling]));
        if (tree[above].inheritance == Inheritance::Whole) break;
        counts = tree[above].inheritance == Inheritance::AlongOwnAxes;
    }
}

Transform PlayedNode::placed(double tick) const {
    const auto value = [&](Placing property) { return placing_[property].at(tick); };
    Transform local{.rotation = from_euler(value(kRotation), order_), .scale = value(kScaling)};
    if (uses_rotation_space_)
        local.rotation =
            from_euler(value(kPreRotation)) * local.rotation * from_euler(value(kPostRotation)).conjugate();
    const Vec3 scaling_pivot = value(kScalingPivot);
    const Vec3 rotation_pivot = value(kRotationPivot);
    const Vec3 scaled_origin =
        value(kScalingOffset) + scaling_pivot - local.scale.cwiseProduct(scaling_pivot);
    local.translation = value(kTranslation) + value(kRotationOffset) + rotation_pivot +
                        local.rotation * (scaled_origin - rotation_pivot);
    return local;
}

Transform PlayedNode::at(double tick) const {
    if (scales_above_.empty()) return placed(tick);
    const Vec3 parents_own = scales_above_.front().at(tick);
    Vec3 parents_inherited = Vec3::Ones();
    for (std::size_t above = 1; above < scales_above_.size(); ++above)
        parents_inherited.array() *= scales_above_[above].at(tick).array();
    const Vec3 parents = parents_own.cwiseProduct(parents_inherited);
    if (node_.is_unscaler) return {.scale = scale_ratio(Vec3::Ones(), parents)};

    Transform local = placed(tick);
    if (has_unscaler_) {
        local.translation.array() *= parents.array();
        local.scale.array() *=
            (node_.inheritance == Inheritance::NotParents ? parents_inherited : parents).array();
    } else {
        local.scale = scale_ratio(local.scale, parents_own);
    }
    return local;
}

Inputs PlayedNode::inputs() const {
    Inputs inputs;
    for (const PlayedProperty& property : placing_) property.add_inputs(inputs);
    for (const PlayedProperty& scale : scales_above_) scale.add_inputs(inputs);
    return inputs;
}

Affine geometric_transform(const Object& model) {
    const Properties& stated = model.properties;
    return affine_of({from_euler(stated.vector("GeometricRotation", Vec3::Zero())),
                      stated.vector("GeometricTranslation", Vec3::Zero()),
                      stated.vector("GeometricScaling", Vec3::Ones())});
}

Affine affine_of(const Transform& transform) {
    Affine affine = Affine::Identity();
    affine.linear() = transform.rotation.toRotationMatrix() * transform.scale.asDiagonal();
    affine.translation() = transform.translation;
    return affine;
}

}  // namespace animspec::fbx
