#include "formats/gltf/morphs.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <map>
#include "base/text.hpp"
#include "formats/gltf/look_at.hpp"

namespace animspec::gltf {
namespace {

/// Meshes may be shared among nodes, so a small file could otherwise ask for any number.
constexpr std::size_t kMostMorphs = 100'000;

const Json& element(const Json& list, std::size_t index) {
    static const Json none;
    return list.is_array() && index < list.size() ? list[index] : none;
}

double bounded_or(const Json& json, double fallback) {
    return json.is_number() ? std::clamp(json.get<double>(), -1e9, 1e9) : fallback;
}

void add_targets(const Json& node, const Json& mesh, const Skeleton& skeleton, BoneIndex holder,
                 Morphs& morphs) {
    const Json& primitive = element(member(mesh, "primitives"), 0);
    const Json& mesh_names = member(member(mesh, "extras"), "targetNames");
    // VRM 0.x names them on each primitive.
    const Json& names =
        mesh_names.is_array() ? mesh_names : member(member(primitive, "extras"), "targetNames");
    const Json& weights = member(member(node, "weights").is_array() ? node : mesh, "weights");
    for (std::size_t target = 0; target < member(primitive, "targets").size(); ++target) {
        std::string name(text_of(element(names, target)));
        if (name.empty()) name = skeleton.label(holder) + "#" + std::to_string(target);
        morphs.push_back(
            {std::move(name), holder, static_cast<float>(bounded_or(element(weights, target), 0))});
    }
    if (morphs.size() > kMostMorphs)
        refuse_as_too_large("it has over " + count_of(kMostMorphs, "morph target"));
}

/// Exporters leave binds to targets that are gone, and players pass over them.
void bind_target(const Node& node, const Json& bind, double weight, Morph& expression) {
    const double target = bounded_or(member(bind, "index"), -1);
    if (target >= 0 && target < node.morph_count)
        expression.binds.push_back({node.first_morph + static_cast<int>(target), weight});
}

Node* node_in(NodeTree& tree, const Json& entry) {
    const double index = bounded_or(member(entry, "node"), -1);
    return index >= 0 && index < static_cast<double>(tree.nodes.size()) ? &tree.nodes[static_cast<int>(index)]
                                                                        : nullptr;
}

void read_expression_rules(const Json& json, Morph& expression) {
    constexpr std::array kKeys{"overrideBlink", "overrideLookAt", "overrideMouth"};
    expression.is_binary = member(json, "isBinary") == true;
    for (std::size_t kind = 0; kind < kKeys.size(); ++kind) {
        const std::string_view rule = text_of(member(json, kKeys[kind]));
        if (rule == "blend") expression.overrides[kind] = Morph::Override::Blend;
        if (rule == "block") expression.overrides[kind] = Morph::Override::Block;
    }
}

void read_vrm1_expressions(const Json& expressions, NodeTree& tree, Morphs& morphs) {
    for (const char* kind : {"preset", "custom"}) {
        if (!member(expressions, kind).is_object()) continue;
        for (const auto& entry : member(expressions, kind).items()) {
            if (Node* node = node_in(tree, entry.value())) node->expression = static_cast<int>(morphs.size());
            Morph& expression = morphs.emplace_back(Morph{entry.key()});
            read_expression_rules(entry.value(), expression);
            for (const Json& bind : member(entry.value(), "morphTargetBinds")) {
                if (const Node* node = node_in(tree, bind))
                    bind_target(*node, bind, bounded_or(member(bind, "weight"), 1), expression);
            }
        }
    }
}

std::string vrm1_name(const Json& group) {
    constexpr auto kRenamed =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"joy", "happy"},
                                                                      {"sorrow", "sad"},
                                                                      {"fun", "relaxed"},
                                                                      {"a", "aa"},
                                                                      {"i", "ih"},
                                                                      {"u", "ou"},
                                                                      {"e", "ee"},
                                                                      {"o", "oh"},
                                                                      {"blink_l", "blinkLeft"},
                                                                      {"blink_r", "blinkRight"},
                                                                      {"lookup", "lookUp"},
                                                                      {"lookdown", "lookDown"},
                                                                      {"lookleft", "lookLeft"},
                                                                      {"lookright", "lookRight"}});
    std::string preset = to_lower(text_of(member(group, "presetName")));
    for (const auto& [old_name, name] : kRenamed) {
        if (preset == old_name) return std::string(name);
    }
    if (!preset.empty() && preset != "unknown") return preset;
    // VRM 0.x has no preset for it, and VRoid adds one under this name.
    const std::string_view name = text_of(member(group, "name"));
    return to_lower(name) == "surprised" ? "surprised" : std::string(name);
}

void read_vrm0_expressions(const Json& groups, const NodeTree& tree, Morphs& morphs) {
    std::multimap<double, const Node*> by_mesh;
    for (const Node& node : tree.nodes) {
        if (node.morph_count > 0) by_mesh.emplace(node.mesh, &node);
    }
    for (const Json& group : groups) {
        Morph& expression = morphs.emplace_back(Morph{vrm1_name(group)});
        read_expression_rules(group, expression);
        if (const std::string_view name = text_of(member(group, "name")); name != expression.name)
            expression.other_name = name;
        for (const Json& bind : member(group, "binds")) {
            const auto [first, last] = by_mesh.equal_range(bounded_or(member(bind, "mesh"), -1));
            for (auto user = first; user != last; ++user)
                bind_target(*user->second, bind, bounded_or(member(bind, "weight"), 100) / 100, expression);
        }
    }
}

/// With no skin every node would count as a joint, and those that only carry a face are none.
void mark_joints_beside_face(NodeTree& tree) {
    const auto carries_face = [](const Node& node) {
        return node.expression != kAbsent || node.first_look != kAbsent;
    };
    if (!tree.skins.empty() || std::ranges::none_of(tree.nodes, carries_face)) return;
    std::vector<Bone> bones = tree.skeleton.bones();
    for (Bone& bone : bones) bone.is_joint = !carries_face(tree.nodes[bone.node]);
    tree.skeleton = Skeleton(std::move(bones));
}

}  // namespace

Morphs read_morph_targets(const File& file, NodeTree& tree) {
    Morphs morphs;
    for (BoneIndex bone = 0; bone < tree.skeleton.size(); ++bone) {
        const int index = tree.skeleton[bone].node;
        Node& node = tree.nodes[index];
        if (node.mesh == kAbsent) continue;
        node.first_morph = static_cast<int>(morphs.size());
        add_targets(member(file.json, "nodes")[index], member(file.json, "meshes")[node.mesh], tree.skeleton,
                    bone, morphs);
        node.morph_count = static_cast<int>(morphs.size()) - node.first_morph;
    }
    return morphs;
}

void read_expressions(const File& file, NodeTree& tree, Morphs& morphs) {
    const Json& extensions = member(file.json, "extensions");
    for (const char* name : {"VRMC_vrm", "VRMC_vrm_animation"})
        read_vrm1_expressions(member(member(extensions, name), "expressions"), tree, morphs);
    if (!member(extensions, "VRMC_vrm").is_object())
        read_vrm0_expressions(
            member(member(member(extensions, "VRM"), "blendShapeMaster"), "blendShapeGroups"), tree, morphs);
    read_look_at(file, tree, morphs);
    mark_joints_beside_face(tree);
}

}  // namespace animspec::gltf
