#include "formats/gltf/asset.hpp"

#include "formats/gltf/container.hpp"
#include "formats/gltf/document.hpp"
#include "formats/gltf/serialise.hpp"

namespace animspec::gltf {
namespace {

std::size_t push_item(Json& list, Json item) {
    list.push_back(std::move(item));
    return list.size() - 1;
}

std::size_t push_view(Serialised& file, std::string_view bytes) {
    const std::size_t offset = file.binary.size();
    file.binary.append(bytes).resize(round_up_to_4(offset + bytes.size()));
    return push_item(file.json["bufferViews"],
                     {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

void push_texture(Serialised& file, const SurfaceTexture& texture) {
    constexpr int kFloatComponent = 5126;
    constexpr int kVertexBuffer = 34962;
    const std::size_t view = push_view(file, bytes_of(texture.uvs));
    file.json["bufferViews"][view]["target"] = kVertexBuffer;
    const std::size_t accessor = push_item(file.json["accessors"], {{"bufferView", view},
                                                                    {"componentType", kFloatComponent},
                                                                    {"count", texture.uvs.size()},
                                                                    {"type", "VEC2"}});
    file.json["meshes"][0]["primitives"][texture.surface]["attributes"]["TEXCOORD_0"] = accessor;
    file.json["materials"][texture.surface]["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        texture.image;
}

}  // namespace

std::string asset_to_glb(const Asset& asset) {
    Serialised file = serialise_mannequin(asset.body);
    file.json["asset"].erase("extras");
    for (const EncodedImage& image : asset.images) {
        const std::size_t view = push_view(file, image.bytes);
        const std::size_t source =
            push_item(file.json["images"], {{"bufferView", view}, {"mimeType", image.mime_type}});
        push_item(file.json["textures"], {{"source", source}});
    }
    for (const SurfaceTexture& texture : asset.textures) push_texture(file, texture);
    file.json["buffers"][0]["byteLength"] = file.binary.size();

    Binary binary;
    binary.append(file.binary);
    GlbBytes glb;
    append_chunks(file.json.dump(), binary, {}, glb);
    return Document::parse(glb.joined(), asset.body.name).to_glb(asset.clips);
}

}  // namespace animspec::gltf
