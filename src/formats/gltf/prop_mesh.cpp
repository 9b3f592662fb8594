#include "formats/gltf/prop_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "formats/gltf/scene.hpp"
#include "formats/gltf/vertices.hpp"

namespace animspec::gltf {
namespace {

template <class Change>
void change_vectors(PlainPrimitive& primitive, const char* name, Change change) {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return;
    auto& [width, numbers] = found->second;
    for (std::size_t at = 0; at < numbers.size(); at += width) {
        Eigen::Map<Eigen::Vector3f> vector(&numbers[at]);
        vector = Vec3(change(Vec3(vector.cast<double>()))).cast<float>();
    }
}

void move_to_world(PlainPrimitive& primitive, const WorldTransform& world) {
    const Mat3 for_normals = world.linear.inverse().transpose();
    change_vectors(primitive, "POSITION", [&](const Vec3& point) { return world.point_to_world(point); });
    change_vectors(primitive, "NORMAL",
                   [&](const Vec3& way) { return direction_or(for_normals * way, Vec3::UnitY()); });
    change_vectors(primitive, "TANGENT",
                   [&](const Vec3& way) { return direction_or(world.linear * way, Vec3::UnitX()); });
    if (!world.is_mirrored()) return;
    std::ranges::reverse(primitive.triangles);
    if (!primitive.attributes.contains("TANGENT")) return;
    std::vector<float>& tangents = primitive.attributes["TANGENT"].numbers;
    for (std::size_t sign = 3; sign < tangents.size(); sign += 4) tangents[sign] *= -1;
}

/// 0 for an attribute that a rigid mesh has no use for.
std::size_t width_of_attribute(const std::string& name, std::size_t stored) {
    if (name == "POSITION" || name == "NORMAL") return 3;
    if (name.starts_with("TEXCOORD_")) return 2;
    if (name.starts_with("COLOR_")) return stored == 3 ? 3 : 4;
    return name == "TANGENT" ? 4 : 0;
}

PlainPrimitive read_plain(const File& file, AccessorReader& reader, const Item& primitive) {
    PlainPrimitive plain{.material = primitive.index_or_absent("material", file.count("materials"))};
    const Item attributes = primitive.object("attributes");
    const int position = attributes.index_or_absent("POSITION", file.accessors.size());
    if (position == kAbsent || !holds_data(file.accessors[position])) return plain;
    const std::size_t count = file.accessors[position].rows.count;
    for (const auto& entry : attributes.json().items()) {
        const int index = attributes.index(entry.key(), file.accessors.size());
        const std::size_t width = width_of_attribute(entry.key(), file.accessors[index].rows.width);
        if (width == 0) continue;
        if (file.accessors[index].rows.count != count) attributes.reject("the attributes differ in length");
        const auto& read = plain.attributes[entry.key()] = {width, reader.floats(index, width)};
        if (!std::ranges::all_of(read.numbers, [](float number) { return std::isfinite(number); }))
            attributes.reject(entry.key(), "holds a number that is not finite");
    }
    plain.triangles = read_triangles(file, reader, primitive, count);
    return plain;
}

std::size_t add_accessor(OpenGlb& glb, std::string_view bytes, Component component, std::size_t width) {
    constexpr int kVertices = 34962;
    constexpr int kIndices = 34963;
    const std::size_t view = glb.add_view(bytes);
    glb.json["bufferViews"][view]["target"] = width == 1 ? kIndices : kVertices;
    return glb.add("accessors", {{"bufferView", view},
                                 {"componentType", static_cast<int>(component)},
                                 {"count", bytes.size() / size_of(component) / width},
                                 {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
}

Eigen::AlignedBox3d box_round_one(const PlainPrimitive& primitive) {
    Eigen::AlignedBox3d box;
    const std::vector<float>& numbers = primitive.attributes.at("POSITION").numbers;
    for (std::size_t at = 0; at < numbers.size(); at += 3)
        box.extend(Vec3(numbers[at], numbers[at + 1], numbers[at + 2]));
    return box;
}

}  // namespace

std::size_t OpenGlb::add(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::size_t OpenGlb::add_view(std::string_view bytes) {
    const std::size_t offset = round_up_to_4(binary.size());
    binary.resize(offset);
    binary += bytes;
    json["buffers"][0]["byteLength"] = binary.size();
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::vector<PlainPrimitive> flatten_meshes(const File& file, const NodeTree& tree) {
    AccessorReader reader(file);
    const std::vector<Item> meshes = file.root().objects("meshes");
    std::vector<PlainPrimitive> primitives;
    for (const Node& node : tree.nodes) {
        if (node.mesh == kAbsent || node.bone == kNoBone) continue;
        const std::vector<SurfaceBind> binds = node.skin == kAbsent
                                                   ? std::vector<SurfaceBind>()
                                                   : read_binds(reader, tree, tree.skins[node.skin]);
        const SurfaceBind bind = binds.empty() ? SurfaceBind{node.bone} : binds.front();
        const WorldTransform& bone = tree.at_rest[bind.bone];
        const WorldTransform world{bone.rotation, bone.linear * bind.linear,
                                   bone.point_to_world(bind.offset)};
        if (world.linear.determinant() == 0) continue;
        for (const Item& item : meshes[node.mesh].objects("primitives")) {
            PlainPrimitive primitive = read_plain(file, reader, item);
            if (primitive.triangles.empty()) continue;
            move_to_world(primitive, world);
            primitives.push_back(std::move(primitive));
        }
    }
    if (primitives.empty())
        refuse("it has no triangles to show as a prop", "name a model, or give the prop a \"size\"");
    if (!box_round(primitives).sizes().allFinite()) refuse("its mesh is too large");
    return primitives;
}

Eigen::AlignedBox3d box_round(const std::vector<PlainPrimitive>& primitives) {
    Eigen::AlignedBox3d box;
    for (const PlainPrimitive& primitive : primitives) box.extend(box_round_one(primitive));
    return box;
}

PlainPrimitive box_primitive(const Vec3& half_size) {
    PlainPrimitive box{.material = 0};
    const auto add = [&box](const char* name, const Vec3& vector) {
        for (const float number : to_floats(vector)) box.attributes[name].numbers.push_back(number);
    };
    for (std::uint32_t face = 0; face < 6; ++face) {
        const Vec3 normal = (face < 3 ? 1 : -1) * Vec3::Unit(face % 3);
        const Vec3 one = Vec3::Unit((face + 1) % 3);
        const Vec3 other = normal.cross(one);
        for (const Vec3& corner :
             {Vec3(one + other), Vec3(other - one), Vec3(-one - other), Vec3(one - other)}) {
            add("POSITION", (normal + corner).cwiseProduct(half_size));
            add("NORMAL", normal);
        }
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) box.triangles.push_back(4 * face + corner);
    }
    return box;
}

std::size_t add_mesh(OpenGlb& glb, const std::string& name, std::vector<PlainPrimitive> primitives,
                     std::size_t first_material) {
    const Vec3 centre = box_round(primitives).center();
    Json list;
    for (PlainPrimitive& primitive : primitives) {
        change_vectors(primitive, "POSITION",
                       [&centre](const Vec3& point) -> Vec3 { return point - centre; });
        Json written;
        for (const auto& [key, attribute] : primitive.attributes)
            written["attributes"][key] =
                add_accessor(glb, bytes_of(attribute.numbers), Component::Float, attribute.width);
        const Eigen::AlignedBox3d box = box_round_one(primitive);
        Json& positions = glb.json["accessors"][written["attributes"]["POSITION"].get<std::size_t>()];
        positions["min"] = to_floats(box.min());
        positions["max"] = to_floats(box.max());
        written["indices"] = add_accessor(glb, bytes_of(primitive.triangles), Component::UnsignedInt, 1);
        if (primitive.material != kAbsent) written["material"] = first_material + primitive.material;
        list.push_back(std::move(written));
    }
    return glb.add("meshes", {{"name", name}, {"primitives", std::move(list)}});
}

}  // namespace animspec::gltf
