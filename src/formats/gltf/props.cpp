#include "formats/gltf/props.hpp"

#include "base/hash.hpp"
#include "formats/gltf/contents.hpp"
#include "formats/gltf/prop_mesh.hpp"

namespace animspec::gltf {
namespace {

/// In a node's extras. Its value tells one look from another, so that compiling in place adds a mesh once.
constexpr const char* kPropMark = "animspec_prop";

std::string look_of(const PropNode& prop) {
    const std::string bytes = prop.model ? prop.model->to_glb({}) : Json(to_floats(prop.half_size)).dump();
    return std::to_string(mix_text(0, bytes));
}

Json box_material() {
    return {{"name", "prop"},
            {"pbrMetallicRoughness", {{"baseColorFactor", {0.1, 0.45, 0.3, 1}}, {"metallicFactor", 0}}}};
}

std::size_t add_scene_node(OpenGlb& glb, const std::string& name) {
    const std::size_t node = glb.add("nodes", {{"name", name}});
    const std::size_t scenes = member(glb.json, "scenes").size();
    if (scenes == 0) return node;
    const int shown = std::max(Item(glb.json).index_or_absent("scene", scenes), 0);
    glb.json["scenes"][shown]["nodes"].push_back(node);
    return node;
}

std::string joined(const OpenGlb& glb, const std::vector<std::string_view>& other_chunks) {
    Binary binary;
    binary.append(glb.binary);
    GlbBytes bytes;
    append_chunks({bytes.keep(glb.json.dump())}, binary, other_chunks, bytes);
    return bytes.joined();
}

}  // namespace

std::map<std::string, BoneIndex> Document::props() const {
    std::map<std::string, BoneIndex> found;
    const Skeleton& skeleton = model().skeleton;
    const Json& nodes = member(contents_->file->json, "nodes");
    for (BoneIndex bone = 0; bone < skeleton.size(); bone = skeleton.subtree_end(bone)) {
        if (member(member(nodes[skeleton[bone].node], "extras"), kPropMark).is_string())
            found.emplace(skeleton[bone].name, bone);
    }
    return found;
}

Eigen::AlignedBox3d Document::box_as_a_prop() const {
    const File& file = *contents_->file;
    return naming_file(file.path, [&] { return box_round(flatten_meshes(file, *contents_->tree)); });
}

Document Document::with_props(const std::vector<PropNode>& added) const {
    const std::string whole = to_glb({}, {.sign = false});
    const Chunks chunks = split_chunks(whole);
    OpenGlb glb{parse_json(chunks.json), std::string(chunks.binary)};
    const auto add_look = [&glb](const PropNode& prop, const std::string& name) {
        if (!prop.model)
            return add_mesh(glb, name, {box_primitive(prop.half_size)}, glb.add("materials", box_material()));
        const Contents& model = *prop.model->contents_;
        return naming_file(model.file->path, [&] {
            return add_mesh(glb, name, flatten_meshes(*model.file, *model.tree),
                            add_materials(glb, *model.file));
        });
    };
    const std::map<std::string, BoneIndex> earlier = props();
    const Path& path = contents_->file->path;
    for (const PropNode& prop : added) {
        const std::string name = as_utf8(prop.name);
        const std::size_t index = earlier.contains(name)
                                      ? model().skeleton[earlier.at(name)].node
                                      : naming_file(path, [&] { return add_scene_node(glb, name); });
        Json node = glb.json["nodes"][index];
        if (const std::string look = look_of(prop);
            !node.contains("mesh") || node["extras"][kPropMark] != look) {
            node["mesh"] = add_look(prop, name);
            node["extras"][kPropMark] = look;
        }
        const Quat& rotation = prop.rest.rotation;
        node.erase("matrix");
        node["translation"] = to_floats(prop.rest.translation);
        node["rotation"] = {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
        glb.json["nodes"][index] = std::move(node);
    }
    return Document(naming_file(path, [&] {
        return read_contents(load_file(joined(glb, chunks.others), path), contents_->wrapper);
    }));
}

}  // namespace animspec::gltf
