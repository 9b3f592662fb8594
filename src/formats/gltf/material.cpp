#include "formats/gltf/material.hpp"

#include <cmath>

#include "base/diagnostic.hpp"
#include "formats/gltf/uri.hpp"

namespace animspec::gltf {
namespace {

/// Blended materials are drawn solid, but for the parts that are nearly clear.
constexpr double kBlendCutoff = 0.2;

double number_or(const Json& json, double fallback) {
    return json.is_number() ? json.get<double>() : fallback;
}

TextureWrap wrap_of(const Json& mode) {
    constexpr int kClampToEdge = 33071;
    constexpr int kMirroredRepeat = 33648;
    if (mode == kClampToEdge) return TextureWrap::Clamp;
    return mode == kMirroredRepeat ? TextureWrap::Mirror : TextureWrap::Repeat;
}

Item listed_item(const File& file, std::string_view list, const Item& user, std::string_view key) {
    return Item(member(file.json, list)[user.index(key, file.count(list))]);
}

void read_base_texture(const File& file, const Item& use, MappedMaterial& mapped) {
    const Item texture = listed_item(file, "textures", use, "index");
    mapped.material.image = texture.index_or_absent("source", file.count("images"));
    if (texture.has("sampler")) {
        const Item sampler = listed_item(file, "samplers", texture, "sampler");
        mapped.material.wrap = {wrap_of(sampler["wrapS"]), wrap_of(sampler["wrapT"])};
    }
    const Item transform(member(use["extensions"], "KHR_texture_transform"));
    mapped.uv_set = transform.size("texCoord", use.size("texCoord", 0));
    transform.read_numbers("offset", mapped.uv_offset);
    transform.read_numbers("scale", mapped.uv_scale);
    mapped.uv_rotation = number_or(transform["rotation"], 0);
}

}  // namespace

void MappedMaterial::transform_uvs(std::vector<float>& uvs) const {
    const double cosine = std::cos(uv_rotation);
    const double sine = std::sin(uv_rotation);
    for (std::size_t i = 0; i + 1 < uvs.size(); i += 2) {
        const double u = uvs[i] * uv_scale[0];
        const double v = uvs[i + 1] * uv_scale[1];
        uvs[i] = static_cast<float>(uv_offset[0] + cosine * u + sine * v);
        uvs[i + 1] = static_cast<float>(uv_offset[1] - sine * u + cosine * v);
    }
}

MappedMaterial read_material(const File& file, const Item& primitive) {
    MappedMaterial mapped;
    if (!primitive.has("material")) return mapped;
    const Item material = listed_item(file, "materials", primitive, "material");
    mapped.material.double_sided = material["doubleSided"] == true;
    const std::string_view mode = material.text("alphaMode");
    if (mode == "MASK") mapped.material.alpha_cutoff = number_or(material["alphaCutoff"], 0.5);
    if (mode == "BLEND") mapped.material.alpha_cutoff = kBlendCutoff;

    const Json& glossy = member(material["extensions"], "KHR_materials_pbrSpecularGlossiness");
    const bool is_glossy = glossy.is_object();
    const Item base(is_glossy ? glossy : material["pbrMetallicRoughness"]);
    base.read_numbers(is_glossy ? "diffuseFactor" : "baseColorFactor", mapped.material.colour);
    const std::string_view texture = is_glossy ? "diffuseTexture" : "baseColorTexture";
    if (base.has(texture)) read_base_texture(file, base.object(texture), mapped);
    return mapped;
}

std::string read_image(const File& file, int index) {
    try {
        const Item image(member(file.json, "images")[index]);
        if (image.has("uri")) return load_image(image.text("uri"), image.text("mimeType"), file.path).bytes;
        const View& view = file.views[image.index("bufferView", file.views.size())];
        return view.compressed ? std::string() : std::string(file.bytes(view.range));
    } catch (const Failure&) {
        return {};
    }
}

}  // namespace animspec::gltf
