#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "formats/gltf/accessor.hpp"
#include "formats/gltf/package.hpp"

namespace animspec::gltf {
namespace {

/// Extensions that index nothing but nodes, once `strip_vrm` has run. What an unknown one indexes cannot
/// be told, so it goes.
constexpr std::array<std::string_view, 7> kSkeletonExtensions{"VRM",
                                                              "VRMC_vrm",
                                                              "VRMC_springBone",
                                                              "VRMC_springBone_extended_collider",
                                                              "VRMC_node_constraint",
                                                              "VRMC_vrm_animation",
                                                              "KHR_xmp_json_ld"};

void strip_vrm(Json& vrm) {
    if (!vrm.is_object()) return;
    for (const char* key : {"firstPerson", "blendShapeMaster", "materialProperties", "expressions", "lookAt"})
        vrm.erase(key);
    if (!member(vrm, "meta").is_object()) return;
    for (const char* key : {"texture", "thumbnailImage"}) vrm["meta"].erase(key);
}

/// The extensions to keep, or null.
Json skeleton_extensions(const Json& extensions) {
    Json kept;
    for (const std::string_view name : kSkeletonExtensions) {
        const Json& extension = member(extensions, name);
        if (extension.is_null()) continue;
        Json& copy = kept[std::string(name)] = extension;
        if (name == "VRM" || name == "VRMC_vrm") strip_vrm(copy);
    }
    return kept;
}

Json without_mesh_extensions(Json object) {
    Json kept = skeleton_extensions(member(object, "extensions"));
    object.erase("extensions");
    if (!kept.is_null()) object["extensions"] = std::move(kept);
    return object;
}

Json bare_skins(const File& file, const NodeTree& tree, Package& package) {
    AccessorReader reader(file);
    std::map<int, std::size_t> new_accessors;
    Json skins = Json::array();
    for (const Skin& skin : tree.skins) {
        Json json = without_mesh_extensions(member(file.json, "skins")[skins.size()]);
        if (skin.inverse_binds != kAbsent) {
            const auto [entry, is_new] =
                new_accessors.try_emplace(skin.inverse_binds, package.accessors.size());
            if (is_new) {
                const std::vector<float> matrices = reader.floats(skin.inverse_binds, 16);
                const std::size_t view = package.views.size();
                package.views.emplace_back();
                package.matrices.emplace(view, bytes_of(matrices));
                const Json accessor{{"bufferView", view},
                                    {"componentType", static_cast<int>(Component::Float)},
                                    {"count", matrices.size() / 16},
                                    {"type", "MAT4"}};
                package.accessors.push_back(package.keep(accessor.dump()));
            }
            json["inverseBindMatrices"] = entry->second;
        }
        skins.push_back(std::move(json));
    }
    return skins;
}

Texts bare_nodes(const File& file, Package& package) {
    constexpr std::array kMeshKeys{"mesh", "skin", "weights", "camera"};
    Texts nodes = package.texts_of(file, file.nodes);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Json& original = member(file.json, "nodes")[index];
        const auto has = [&original](const char* key) { return original.contains(key); };
        if (!has("extensions") && std::none_of(kMeshKeys.begin(), kMeshKeys.end(), has)) continue;
        Json node = without_mesh_extensions(original);
        for (const char* key : kMeshKeys) node.erase(key);
        nodes[index] = package.keep(node.dump());
    }
    return nodes;
}

/// three.js names the objects that take the weights after the mesh and its primitives, so those are kept.
Json empty_mesh(const Json& original, std::span<const Morph> targets, std::size_t point) {
    const Json shape{{"POSITION", point}};
    const Json primitive{{"attributes", shape}, {"targets", Json(targets.size(), shape)}};
    Json mesh{{"primitives", Json(member(original, "primitives").size(), primitive)}};
    if (member(original, "name").is_string()) mesh["name"] = original["name"];
    for (const Morph& target : targets) {
        mesh["weights"].push_back(target.rest);
        mesh["extras"]["targetNames"].push_back(target.name);
    }
    return mesh;
}

Json empty_meshes(const File& file, const NodeTree& tree, const Morphs& morphs, Package& package) {
    constexpr std::size_t kTriangleBytes = 9 * sizeof(float);
    const std::size_t point = package.accessors.size();
    package.accessors.push_back(package.keep(Json{
        {"bufferView", package.add_view(std::string(kTriangleBytes, '\0'))},
        {"componentType", static_cast<int>(Component::Float)},
        {"count", 3},
        {"type", "VEC3"},
        {"min", {0, 0, 0}},
        {"max", {0, 0, 0}}}.dump()));
    Json meshes = Json::array();
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        const Node& node = tree.nodes[index];
        if (node.morph_count == 0) continue;
        Json json = parse_json(package.nodes[index]);
        json["mesh"] = meshes.size();
        package.nodes[index] = package.keep(json.dump());
        meshes.push_back(empty_mesh(member(file.json, "meshes")[node.mesh],
                                    std::span(morphs).subspan(node.first_morph, node.morph_count), point));
    }
    return meshes;
}

Json skeleton_extension_names(const Json& names) {
    Json kept = Json::array();
    for (const Json& name : names) {
        if (std::count(kSkeletonExtensions.begin(), kSkeletonExtensions.end(), text_of(name)) > 0)
            kept.push_back(name);
    }
    return kept;
}

}  // namespace

Package package_bare(const File& file, const NodeTree& tree, const Morphs& morphs) {
    const Item root = file.root();
    Package package;
    const auto add = [&package](const char* key, const Json& value) {
        if (!value.empty()) package.add_fixed_member(key, value);
    };
    package.asset = without_mesh_extensions(root["asset"]);
    add("extensionsUsed", skeleton_extension_names(root["extensionsUsed"]));
    add("extensionsRequired", skeleton_extension_names(root["extensionsRequired"]));
    add("extensions", skeleton_extensions(root["extensions"]));
    add("extras", root["extras"]);
    Json scenes = Json::array();
    for (const Json& scene : root["scenes"]) scenes.push_back(without_mesh_extensions(scene));
    if (!scenes.empty()) add("scene", root["scene"]);
    add("scenes", scenes);
    add("skins", bare_skins(file, tree, package));
    package.nodes = bare_nodes(file, package);
    if (!morphs.empty()) add("meshes", empty_meshes(file, tree, morphs, package));
    return package;
}

}  // namespace animspec::gltf
