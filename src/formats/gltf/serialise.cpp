#include "formats/gltf/serialise.hpp"

#include <tiny_gltf.h>

#include <algorithm>

#include <sstream>
#include <utility>

#include "formats/gltf/container.hpp"

namespace animspec::gltf {
namespace {

/// A tinygltf model, with its bytes kept apart so that tinygltf need not copy them.
struct Draft {
    tinygltf::Model model;
    std::string binary;

    /// Adds an accessor with a view of its own.
    template <class T>
    int add_accessor(const std::vector<T>& rows, std::size_t count, int type, int component, int target) {
        tinygltf::Accessor& accessor = model.accessors.emplace_back();
        accessor.bufferView = static_cast<int>(model.bufferViews.size());
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = component;

        tinygltf::BufferView& view = model.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = binary.size();
        view.byteLength = round_up_to_4(bytes_of(rows).size());
        view.target = target;
        binary += bytes_of(rows);
        binary.resize(round_up_to_4(binary.size()));
        return static_cast<int>(model.accessors.size()) - 1;
    }

    Serialised finish() {
        std::ostringstream text;
        tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, text, false, false);
        return {parse_json(text.str()), std::move(binary)};
    }
};

std::vector<double> as_list(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

std::vector<int> root_bones(const Skeleton& skeleton) {
    std::vector<int> roots;
    for (BoneIndex bone = 0; bone < skeleton.size(); bone = skeleton.subtree_end(bone))
        roots.push_back(skeleton[bone].node);
    return roots;
}

bool has_triangles(const Surface& surface) {
    return !surface.indices.empty() && !surface.vertices.empty();
}

bool has_mesh(const Mannequin& mannequin) {
    return std::any_of(mannequin.surfaces.begin(), mannequin.surfaces.end(), has_triangles);
}

void add_bones(Draft& draft, const Skeleton& skeleton) {
    tinygltf::Skin& skin = draft.model.skins.emplace_back();
    std::vector<float> inverse_binds;
    draft.model.nodes.resize(skeleton.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Transform& rest = skeleton[bone].rest;
        tinygltf::Node& node = draft.model.nodes[skeleton[bone].node];
        node.name = as_utf8(skeleton[bone].name);
        for (const BoneIndex child : skeleton.children(bone)) node.children.push_back(skeleton[child].node);
        // Always written, since tinygltf turns a node with no members into null.
        node.translation = as_list(rest.translation);
        if (!rest.rotation.vec().isZero(0))
            node.rotation = {rest.rotation.x(), rest.rotation.y(), rest.rotation.z(), rest.rotation.w()};
        if (rest.scale != Vec3::Ones()) node.scale = as_list(rest.scale);

        if (!skeleton[bone].is_joint) continue;
        const WorldTransform& world = skeleton.rest_world()[bone];
        for (int axis = 0; axis < 4; ++axis) {
            const Vec3 column =
                world.vector_to_local(axis < 3 ? Vec3(Vec3::Unit(axis)) : Vec3(-world.position));
            for (int row = 0; row < 3; ++row) inverse_binds.push_back(static_cast<float>(column[row]));
            inverse_binds.push_back(axis < 3 ? 0.0F : 1.0F);
        }
        skin.joints.push_back(skeleton[bone].node);
    }
    skin.inverseBindMatrices = draft.add_accessor(inverse_binds, skin.joints.size(), TINYGLTF_TYPE_MAT4,
                                                  TINYGLTF_COMPONENT_TYPE_FLOAT, 0);
}

template <class Row>
int add_attribute(Draft& draft, const Surface& surface, Row SkinnedVertex::*field,
                  int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    std::vector<Row> rows;
    rows.reserve(surface.vertices.size());
    for (const SkinnedVertex& vertex : surface.vertices) rows.push_back(vertex.*field);
    const int type = std::tuple_size_v<Row> == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4;
    return draft.add_accessor(rows, rows.size(), type, component, TINYGLTF_TARGET_ARRAY_BUFFER);
}

int add_positions(Draft& draft, const Surface& surface) {
    const int accessor = add_attribute(draft, surface, &SkinnedVertex::position);
    Eigen::AlignedBox3f bounds;
    for (const SkinnedVertex& vertex : surface.vertices)
        bounds.extend(Eigen::Vector3f(vertex.position.data()));
    draft.model.accessors[accessor].minValues = as_list(bounds.min().cast<double>());
    draft.model.accessors[accessor].maxValues = as_list(bounds.max().cast<double>());
    return accessor;
}

int add_indices(Draft& draft, const Surface& surface) {
    const std::vector<std::uint32_t>& indices = surface.indices;
    const auto add = [&](const auto& rows, int component) {
        return draft.add_accessor(rows, rows.size(), TINYGLTF_TYPE_SCALAR, component,
                                  TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    };
    if (surface.vertices.size() >= 0xffff) return add(indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    return add(std::vector<std::uint16_t>(indices.begin(), indices.end()),
               TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
}

tinygltf::Primitive add_surface(Draft& draft, const Surface& surface) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = add_positions(draft, surface);
    primitive.attributes["NORMAL"] = add_attribute(draft, surface, &SkinnedVertex::normal);
    primitive.attributes["JOINTS_0"] =
        add_attribute(draft, surface, &SkinnedVertex::bones, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    primitive.attributes["WEIGHTS_0"] = add_attribute(draft, surface, &SkinnedVertex::weights);
    primitive.indices = add_indices(draft, surface);
    primitive.material = static_cast<int>(draft.model.materials.size());

    tinygltf::Material& material = draft.model.materials.emplace_back();
    material.name = as_utf8(surface.name);
    material.pbrMetallicRoughness.baseColorFactor = {surface.colour[0], surface.colour[1], surface.colour[2],
                                                     1};
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = 0.7;
    return primitive;
}

void add_mesh(Draft& draft, const Mannequin& mannequin) {
    tinygltf::Mesh& mesh = draft.model.meshes.emplace_back();
    mesh.name = as_utf8(mannequin.name) + "_mesh";
    for (const Surface& surface : mannequin.surfaces) {
        if (has_triangles(surface)) mesh.primitives.push_back(add_surface(draft, surface));
    }
    tinygltf::Node& node = draft.model.nodes.emplace_back();
    node.name = mesh.name;
    node.mesh = 0;
    node.skin = 0;
}

void add_scene(Draft& draft, const Mannequin& mannequin) {
    tinygltf::Scene& scene = draft.model.scenes.emplace_back();
    draft.model.defaultScene = 0;
    scene.name = as_utf8(mannequin.name);
    scene.nodes = root_bones(mannequin.skeleton);
    if (const int wrapper = wrapper_node(mannequin); wrapper != kAbsent) {
        tinygltf::Node& node = draft.model.nodes.emplace_back();
        node.name = scene.name + "_armature";
        node.children = std::exchange(scene.nodes, {wrapper});
    }
    if (has_mesh(mannequin)) scene.nodes.push_back(mannequin.skeleton.size());
}

}  // namespace

Serialised serialise_mannequin(const Mannequin& mannequin) {
    const Skeleton& skeleton = mannequin.skeleton;
    Draft draft;
    draft.model.asset.generator = "animspec";
    add_bones(draft, skeleton);
    if (has_mesh(mannequin)) add_mesh(draft, mannequin);
    add_scene(draft, mannequin);

    Serialised file = draft.finish();
    file.json["buffers"][0]["byteLength"] = file.binary.size();
    file.json["asset"]["extras"]["animspec"]["forward"] = as_list(mannequin.forward);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (const auto& tail = skeleton[bone].tail)
            file.json["nodes"][skeleton[bone].node]["extras"]["tail"] = as_list(*tail);
    }
    return file;
}

int wrapper_node(const Mannequin& mannequin) {
    const auto is_root_joint = [](const Bone& bone) { return bone.is_joint && bone.parent == kNoBone; };
    const std::vector<Bone>& bones = mannequin.skeleton.bones();
    if (std::count_if(bones.begin(), bones.end(), is_root_joint) < 2) return kAbsent;
    return mannequin.skeleton.size() + (has_mesh(mannequin) ? 1 : 0);
}

}  // namespace animspec::gltf
