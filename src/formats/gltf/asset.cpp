#include "formats/gltf/asset.hpp"

#include "base/lists.hpp"
#include "formats/gltf/clips.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/file.hpp"
#include "formats/gltf/serialise.hpp"

namespace animspec::gltf {
namespace {

using Offsets = std::vector<std::array<float, 3>>;

constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

std::size_t push_item(Json& list, Json item) {
    list.push_back(std::move(item));
    return list.size() - 1;
}

void set_bounds(Json& accessor, const Offsets& points, bool with_origin) {
    Eigen::AlignedBox3f bounds;
    if (with_origin) bounds.extend(Eigen::Vector3f::Zero());
    for (const std::array<float, 3>& point : points) bounds.extend(Eigen::Vector3f(point.data()));
    accessor["min"] = to_floats(bounds.min().cast<double>());
    accessor["max"] = to_floats(bounds.max().cast<double>());
}

/// Adds an asset's materials and meshes to the file of its skeleton.
class AssetWriter {
public:
    explicit AssetWriter(const Mannequin& body) : file_(serialise_mannequin(body)) {
        file_.json["asset"].erase("extras");
        std::uint16_t joints = 0;
        for (const Bone& bone : body.skeleton.bones())
            places_in_skin_.push_back(bone.is_joint ? joints++ : 0);
    }

    void add_image(const EncodedImage& image) {
        const std::size_t view = add_view(image.bytes);
        const std::size_t source =
            push_item(file_.json["images"], {{"bufferView", view}, {"mimeType", image.mime_type}});
        push_item(file_.json["textures"], {{"source", source}});
    }

    void add_material(const AssetMaterial& material) {
        const auto [red, green, blue] = material.colour;
        Json surface{
            {"baseColorFactor", {red, green, blue, 1}}, {"metallicFactor", 0}, {"roughnessFactor", 0.7}};
        if (material.image) surface["baseColorTexture"]["index"] = *material.image;
        push_item(file_.json["materials"],
                  {{"name", as_utf8(material.name)}, {"pbrMetallicRoughness", std::move(surface)}});
    }

    void add_mesh(const AssetMesh& mesh) {
        Json json{{"name", as_utf8(mesh.name)}};
        for (const AssetSurface& surface : mesh.surfaces)
            json["primitives"].push_back(primitive_of(surface, mesh.holder == kNoBone));
        if (!mesh.weights.empty()) {
            json["weights"] = mesh.weights;
            json["extras"]["targetNames"] = collect<std::string>(mesh.target_names, as_utf8);
        }
        const std::size_t index = push_item(file_.json["meshes"], std::move(json));
        if (mesh.holder != kNoBone) {
            file_.json["nodes"][mesh.holder]["mesh"] = index;
            return;
        }
        const std::size_t node =
            push_item(file_.json["nodes"], {{"name", as_utf8(mesh.name)}, {"mesh", index}, {"skin", 0}});
        file_.json["scenes"][0]["nodes"].push_back(node);
    }

    std::string finish() {
        file_.json["buffers"][0]["byteLength"] = file_.binary.size();
        Binary binary;
        binary.append(file_.binary);
        GlbBytes glb;
        append_chunks({glb.keep(file_.json.dump())}, binary, {}, glb);
        return glb.joined();
    }

private:
    std::size_t add_view(std::string_view bytes, int target = 0) {
        Json view{{"buffer", 0}, {"byteOffset", file_.binary.size()}, {"byteLength", bytes.size()}};
        if (target != 0) view["target"] = target;
        file_.binary.append(bytes);
        file_.binary.resize(round_up_to_4(file_.binary.size()));
        return push_item(file_.json["bufferViews"], std::move(view));
    }

    template <class Part, std::size_t kWidth>
    Json attribute_of(const std::vector<std::array<Part, kWidth>>& rows) {
        return {{"bufferView", add_view(bytes_of(rows), kVertexBuffer)},
                {"componentType", std::is_same_v<Part, float> ? Component::Float : Component::UnsignedShort},
                {"count", rows.size()},
                {"type", "VEC" + std::to_string(kWidth)}};
    }

    Json positions_of(const Offsets& points) {
        Json accessor = attribute_of(points);
        set_bounds(accessor, points, false);
        return accessor;
    }

    /// Most of a face's targets move few of the body's vertices, and only those are stored.
    Json target_of(const MorphTarget& target, std::size_t vertex_count) {
        const std::size_t moved = target.vertices.size();
        if (4 * moved >= vertex_count) {
            Offsets all(vertex_count);
            for (std::size_t i = 0; i < moved; ++i) all[target.vertices[i]] = target.offsets[i];
            return positions_of(all);
        }
        Json accessor{{"componentType", Component::Float}, {"count", vertex_count}, {"type", "VEC3"}};
        set_bounds(accessor, target.offsets, true);
        if (moved == 0) return accessor;
        accessor["sparse"] = {{"count", moved},
                              {"indices",
                               {{"bufferView", add_view(bytes_of(target.vertices))},
                                {"componentType", Component::UnsignedInt}}},
                              {"values", {{"bufferView", add_view(bytes_of(target.offsets))}}}};
        return accessor;
    }

    Json indices_of(const AssetSurface& surface) {
        const std::vector<std::uint32_t>& indices = surface.indices;
        const bool are_short = surface.vertices.size() < 0xffff;
        const std::vector<std::uint16_t> shorts(indices.begin(), are_short ? indices.end() : indices.begin());
        return {{"bufferView", add_view(are_short ? bytes_of(shorts) : bytes_of(indices), kIndexBuffer)},
                {"componentType", are_short ? Component::UnsignedShort : Component::UnsignedInt},
                {"count", indices.size()},
                {"type", "SCALAR"}};
    }

    std::size_t add_accessor(Json accessor) {
        return push_item(file_.json["accessors"], std::move(accessor));
    }

    Json primitive_of(const AssetSurface& surface, bool is_skinned) {
        const auto column = [&surface]<class Row>(Row SkinnedVertex::*field) {
            return collect<Row>(surface.vertices, field);
        };
        Json attributes;
        attributes["POSITION"] = add_accessor(positions_of(column(&SkinnedVertex::position)));
        attributes["NORMAL"] = add_accessor(attribute_of(column(&SkinnedVertex::normal)));
        if (!surface.uvs.empty()) attributes["TEXCOORD_0"] = add_accessor(attribute_of(surface.uvs));
        if (!surface.colours.empty()) attributes["COLOR_0"] = add_accessor(attribute_of(surface.colours));
        if (is_skinned) {
            auto joints = column(&SkinnedVertex::bones);
            for (std::array<std::uint16_t, 4>& row : joints) {
                for (std::uint16_t& bone : row) bone = places_in_skin_[bone];
            }
            attributes["JOINTS_0"] = add_accessor(attribute_of(joints));
            attributes["WEIGHTS_0"] = add_accessor(attribute_of(column(&SkinnedVertex::weights)));
        }
        Json primitive{{"attributes", std::move(attributes)},
                       {"indices", add_accessor(indices_of(surface))},
                       {"material", surface.material}};
        for (const MorphTarget& target : surface.targets)
            primitive["targets"].push_back(
                Json{{"POSITION", add_accessor(target_of(target, surface.vertices.size()))}});
        return primitive;
    }

    Serialised file_;
    std::vector<std::uint16_t> places_in_skin_;  ///< For each bone.
};

/// `decode_clip` reads them back.
void note_unread(Animation& clip) {
    if (clip.unread.empty()) return;
    if (!clip.extras.is_dict()) clip.extras = Value::Dict();
    clip.extras.dict().emplace_back(kLeftOutKey, collect<Value>(clip.unread, as_utf8));
}

}  // namespace

std::string asset_to_glb(Asset asset) {
    AssetWriter writer(asset.body);
    for (const EncodedImage& image : asset.images) writer.add_image(image);
    for (const AssetMaterial& material : asset.materials) writer.add_material(material);
    for (const AssetMesh& mesh : asset.meshes) writer.add_mesh(mesh);
    for (Animation& clip : asset.clips) note_unread(clip);
    return Document::parse(writer.finish(), asset.body.name).to_glb(asset.clips);
}

}  // namespace animspec::gltf
