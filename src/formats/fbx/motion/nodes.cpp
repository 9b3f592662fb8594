#include "formats/fbx/motion/nodes.hpp"

#include <algorithm>

#include "anim/skeleton.hpp"
#include "base/text.hpp"
#include "formats/fbx/motion/timeline.hpp"

namespace animspec::fbx {
namespace {

/// Shear of this size moves a point at arm's length by under half a millimetre.
constexpr double kMostUnevenness = 5e-4;

Inheritance inheritance_of(const Object& model) {
    const double type = model.properties.number("InheritType", 1);
    if (type == 0) return Inheritance::AlongOwnAxes;
    return type == 2 ? Inheritance::NotParents : Inheritance::Whole;
}

/// For each model its parent among them, or -1.
std::vector<int> parents_of(const std::vector<const Object*>& models) {
    std::map<const Object*, int> indices;
    for (const Object* model : models) indices.emplace(model, static_cast<int>(indices.size()));
    std::vector<int> parents;
    for (const Object* model : models) {
        const auto parent =
            std::find_if(model->destinations.begin(), model->destinations.end(),
                         [](const Link& link) { return link.object->is("Model") && link.property.empty(); });
        parents.push_back(parent == model->destinations.end() ? -1 : indices.at(parent->object));
    }
    return parents;
}

class HierarchyBuilder {
public:
    HierarchyBuilder(const Graph& graph, const Settings& settings, const std::vector<Stack>& stacks)
        : graph_(graph), settings_(settings), stacks_(stacks) {}

    Hierarchy build() && {
        const std::vector<const Object*> models = graph_.all("Model");
        const std::vector<int> parents = parents_of(models);
        for (const int model : depth_first_order(parents))
            add(*models[model], parents[model] < 0 ? 0 : tree_.by_model.at(models[parents[model]]));
        for (const Object* model : models) {
            if (!tree_.by_model.contains(model))
                refuse_damaged("the ancestors of " + in_quotes(model->name) + " form a cycle");
        }
        return std::move(tree_);
    }

private:
    void add(const Object& model, int parent) {
        const Inheritance inheritance = parent == 0 ? Inheritance::Whole : inheritance_of(model);
        if (inheritance != Inheritance::Whole && ends_uneven(parent)) {
            tree_.nodes.push_back({&model, parent, Inheritance::Whole, true});
            parent = tree_.size() - 1;
        }
        tree_.by_model[&model] = tree_.size();
        tree_.nodes.push_back({&model, parent, inheritance});
    }

    /// Whether a node's own scale, or one that it takes along its own axes, is ever uneven.
    bool ends_uneven(int node) {
        for (bool counts = true;; node = tree_.model_above(node)) {
            graph_.budget().spend(10, "chains of nodes");
            if (counts && has_uneven_scale(*tree_[node].model)) return true;
            if (tree_[node].inheritance == Inheritance::Whole) return false;
            counts = tree_[node].inheritance == Inheritance::AlongOwnAxes;
        }
    }

    bool has_uneven_scale(const Object& model) {
        const auto [known, is_new] = uneven_.try_emplace(&model);
        const auto is_uneven_in = [&](const Stack& stack) { return scales_unevenly(model, stack); };
        if (is_new)
            known->second =
                is_uneven_in(Stack()) || std::any_of(stacks_.begin(), stacks_.end(), is_uneven_in);
        return known->second;
    }

    bool scales_unevenly(const Object& model, const Stack& stack) const {
        const PlayedProperty scale(graph_, stack, model, "Lcl Scaling", Vec3::Ones());
        Inputs inputs;
        scale.add_inputs(inputs);
        const std::vector<Moment> moments = timeline_of(inputs, 3, stack, settings_, graph_.budget());
        return std::any_of(moments.begin(), moments.end(), [&](const Moment& moment) {
            const Vec3 factors = scale.at(moment.tick);
            return factors.maxCoeff() - factors.minCoeff() > kMostUnevenness * factors.cwiseAbs().maxCoeff();
        });
    }

    const Graph& graph_;
    const Settings& settings_;
    const std::vector<Stack>& stacks_;
    Hierarchy tree_{{Node()}};
    std::map<const Object*, bool> uneven_;
};

}  // namespace

std::string Hierarchy::name_of(int node) const {
    if (node == 0) return "RootNode";
    return nodes[node].is_unscaler ? "unscale" + std::to_string(node) : nodes[node].model->name;
}

int Hierarchy::model_above(int node) const {
    const int parent = nodes[node].parent;
    return nodes[parent].is_unscaler ? nodes[parent].parent : parent;
}

Hierarchy read_hierarchy(const Graph& graph, const Settings& settings, const std::vector<Stack>& stacks) {
    return HierarchyBuilder(graph, settings, stacks).build();
}

}  // namespace animspec::fbx
