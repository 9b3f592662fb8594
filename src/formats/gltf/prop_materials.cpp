#include <algorithm>

#include "formats/gltf/prop_mesh.hpp"
#include "formats/gltf/uri.hpp"

namespace animspec::gltf {
namespace {

class MaterialCopier {
public:
    MaterialCopier(OpenGlb& glb, const File& file) : glb_(glb), file_(file) {
        for (const char* list : kLists) first_[list] = member(glb.json, list).size();
    }

    std::size_t copy() {
        for (const char* list : kLists) {
            for (const Item& item : file_.root().objects(list)) {
                Json copy = item.json();
                if (list == std::string_view("images")) embed(item, copy);
                renumber(copy, list);
                glb_.add(list, std::move(copy));
            }
        }
        return first_["materials"];
    }

private:
    static constexpr std::array kLists{"images", "samplers", "textures", "materials"};

    void embed(const Item& image, Json& copy) {
        copy.erase("uri");
        if (image.has("bufferView")) {
            copy["bufferView"] =
                glb_.add_view(file_.bytes(file_.views[image.index("bufferView", file_.views.size())].range));
            return;
        }
        const LoadedImage loaded = load_image(image.text("uri"), image.text("mimeType"), file_.path);
        copy["bufferView"] = glb_.add_view(loaded.bytes);
        copy["mimeType"] = loaded.type;
    }

    /// Extensions name their textures and images as the core does, so those need not be known.
    void renumber(Json& json, std::string_view key) {
        if (!json.is_object() || key == "extras") return;
        if (key == "extensions") json.erase("KHR_xmp_json_ld");
        if (key.ends_with("Texture")) shift(json, "index", "textures");
        shift(json, "source", "images");
        shift(json, "sampler", "samplers");
        for (const auto& entry : json.items()) {
            if (key == "extensions") declare(entry.key());
            renumber(entry.value(), entry.key());
        }
    }

    void shift(Json& json, const char* key, const char* list) {
        if (!json.contains(key)) return;
        const Json& index = json[key];
        if (!index.is_number_unsigned() || index.get<std::size_t>() >= file_.count(list))
            refuse(std::string("a material leads to none of its ") + list);
        json[key] = first_[list] + index.get<std::size_t>();
    }

    void declare(const std::string& extension) {
        const auto lists = [&extension](const Json& root, const char* list) {
            const Json& names = member(root, list);
            return std::find(names.begin(), names.end(), extension) != names.end();
        };
        if (!lists(glb_.json, "extensionsUsed")) glb_.add("extensionsUsed", extension);
        if (lists(file_.json, "extensionsRequired") && !lists(glb_.json, "extensionsRequired"))
            glb_.add("extensionsRequired", extension);
    }

    OpenGlb& glb_;
    const File& file_;
    std::map<std::string_view, std::size_t> first_;
};

}  // namespace

std::size_t add_materials(OpenGlb& glb, const File& file) {
    return MaterialCopier(glb, file).copy();
}

}  // namespace animspec::gltf
