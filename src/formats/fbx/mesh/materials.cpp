#include "formats/fbx/mesh/materials.hpp"

#include <algorithm>

#include "base/diagnostic.hpp"
#include "base/lists.hpp"
#include "formats/gltf/uri.hpp"
#include "platform/embedding.hpp"

namespace animspec::fbx {
namespace {

/// The classic material's, and those of the physical ones of Maya and 3ds Max.
constexpr auto kColourSlots =
    std::to_array<std::string_view>({"DiffuseColor", "Maya|baseColor", "Maya|TEX_color_map",
                                     "3dsMax|Parameters|base_color_map", "3dsMax|main|base_color_map"});

std::string_view stated_path(const Object& object) {
    for (const char* name : {"RelativeFilename", "FileName", "Filename"}) {
        if (!object.record[name].text().empty()) return object.record[name].text();
    }
    return {};
}

bool holds_bytes(const Record& content) {
    return std::any_of(content.fields.begin(), content.fields.end(),
                       [](const Field& field) { return !field.bytes.empty(); });
}

/// A text file has them in base64, perhaps in several pieces.
std::string embedded_bytes(const Record& content, bool is_text) {
    std::string bytes;
    for (const Field& piece : content.fields)
        bytes += is_text ? gltf::decode_base64(piece.bytes) : std::string(piece.bytes);
    return bytes;
}

/// Stated paths are often those of the artist's machine, so the file's name is tried in the usual places too.
std::string read_texture_near(const Path& path, std::string stated, ReadLog& reads) {
    std::replace(stated.begin(), stated.end(), '\\', '/');
    const Path name = Path(stated).filename();
    if (name.empty()) return {};
    std::optional<Failure> refused;
    for (const Path& place :
         {Path(stated).relative_path(), name, path.filename().replace_extension(".fbm") / name,
          "textures" / name, "Textures" / name}) {
        const Path file = path.parent_path() / place;
        reads.look_at(file);
        if (!is_file(file)) continue;
        try {
            check_image_place(file, path);
            return reads.read(file, Code::InvalidRig);
        } catch (const Failure& failure) {
            refused = failure;
        }
    }
    if (refused) throw Failure(*refused);
    return {};
}

std::array<float, 3> colour_of(const Properties& material) {
    const Vec3 colour = material.vector("DiffuseColor", material.vector("Diffuse", Vec3::Constant(0.8))) *
                        material.number("DiffuseFactor", 1);
    return to_floats(colour.unaryExpr([](double part) { return part > 0 ? std::min(part, 1.0) : 0.0; }));
}

}  // namespace

Materials::Materials(const Graph& graph, const Path& path, ReadLog& reads, Asset& asset)
    : graph_(graph), path_(path), reads_(reads), asset_(asset) {
    // Of several videos of one file, only the first holds its bytes.
    for (const Object* video : graph.all("Video")) {
        if (holds_bytes(video->record["Content"]))
            embedded_.emplace(stated_path(*video), &video->record["Content"]);
    }
}

const Object* Materials::colour_texture_of(const Object& material) const {
    for (const Link& texture : graph_.sources(material, "Texture")) {
        if (contains(kColourSlots, texture.property)) return texture.object;
    }
    for (const Link& layers : graph_.sources(material, "LayeredTexture")) {
        if (contains(kColourSlots, layers.property)) return graph_.source(*layers.object, "Texture");
    }
    return nullptr;
}

const Record* Materials::content_of(const Object& video) const {
    if (holds_bytes(video.record["Content"])) return &video.record["Content"];
    const auto shared = embedded_.find(stated_path(video));
    return shared == embedded_.end() ? nullptr : shared->second;
}

/// glTF has only PNG and JPEG, so any other kind is left out.
std::optional<std::size_t> Materials::image_of(const Object& texture) {
    const Object* video = graph_.source(texture, "Video");
    const Record* content = video != nullptr ? content_of(*video) : nullptr;
    const std::string_view stated =
        stated_path(video != nullptr && stated_path(texture).empty() ? *video : texture);
    const auto [image, is_new] = images_.try_emplace({content, content != nullptr ? "" : stated});
    if (!is_new) return image->second;

    std::string bytes = content != nullptr ? embedded_bytes(*content, graph_.tree().is_text)
                                           : read_texture_near(path_, std::string(stated), reads_);
    const std::string type(image_type_of(bytes));
    if (type != "image/png" && type != "image/jpeg") return std::nullopt;
    const auto same = std::find_if(asset_.images.begin(), asset_.images.end(),
                                   [&bytes](const EncodedImage& other) { return other.bytes == bytes; });
    image->second = same - asset_.images.begin();
    if (same == asset_.images.end()) asset_.images.push_back({type, std::move(bytes)});
    return image->second;
}

const Paint& Materials::paint_of(const Object* material, bool has_uvs) {
    const auto [entry, is_new] = paints_.try_emplace({material, has_uvs}, Paint{asset_.materials.size()});
    Paint& paint = entry->second;
    if (!is_new) return paint;
    AssetMaterial& made = asset_.materials.emplace_back(
        AssetMaterial{material != nullptr ? material->name : "default",
                      colour_of(material != nullptr ? material->properties : Properties())});
    const Object* texture = material != nullptr && has_uvs ? colour_texture_of(*material) : nullptr;
    if (texture != nullptr) made.image = image_of(*texture);
    if (!made.image) return paint;
    // A texture takes the colour's place, where in glTF it would multiply it.
    made.colour = {1, 1, 1};
    paint.uv_set = texture->properties.text("UVSet");
    paint.uv_scale = texture->properties.vector("Scaling", Vec3::Ones());
    paint.uv_offset = texture->properties.vector("Translation", Vec3::Zero());
    return paint;
}

}  // namespace animspec::fbx
