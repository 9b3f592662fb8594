#include "formats/gltf/draco.hpp"

#include <algorithm>

#include "formats/gltf/accessor.hpp"
#include "platform/shared_library.hpp"

namespace animspec::gltf {
namespace {

constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";

const DracoPlugin& draco_plugin() {
    static const DracoPlugin* const plugin = [] {
        const DracoPlugin* (*entry)() = nullptr;
        try {
            open_plugin("animspec_draco", "a compressed mesh needs Draco", "libdraco-dev")
                .find("animspec_draco", entry);
        } catch (const Failure& failure) {
            throw Undecodable(failure.diagnostic());
        }
        return entry();
    }();
    return *plugin;
}

void drop_draco_extension(Json& json) {
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        if (!member(json, key).is_array()) continue;
        Json& names = json[key];
        names.erase(std::remove(names.begin(), names.end(), Json(kDracoExtension)), names.end());
    }
    for (Json& mesh : json["meshes"]) {
        for (Json& primitive : mesh["primitives"]) {
            if (member(primitive, "extensions").is_object()) primitive["extensions"].erase(kDracoExtension);
        }
    }
}

}  // namespace

void link_draco_accessors(File& file, const Item& primitive) {
    if (member(primitive["extensions"], kDracoExtension).is_null()) return;
    file.has_draco = true;
    const Item draco = primitive.object("extensions").object(kDracoExtension);
    const int view = draco.index("bufferView", file.views.size());
    const auto link = [&](int index, long long attribute) {
        if (index != kAbsent && file.accessors[index].rows.view == kAbsent)
            file.accessors[index].draco = {view, attribute};
    };
    link(primitive.index_or_absent("indices", file.accessors.size()), kDracoIndices);
    const Item ids = draco.object("attributes");
    for (const auto& entry : ids.json().items())
        link(primitive.object("attributes").index_or_absent(entry.key(), file.accessors.size()),
             static_cast<long long>(ids.size(entry.key())));
}

DracoMesh::DracoMesh(const File& file, int view) : view_(view) {
    const std::string_view bytes = file.views[view].compressed ? "" : file.bytes(file.views[view].range);
    mesh_.reset(draco_plugin().decode(bytes.data(), bytes.size()), draco_plugin().release);
    if (!mesh_) throw Undecodable("Draco", view, "it is damaged, or of a version that is too new");
}

std::string DracoMesh::rows_of(const Accessor& accessor) const {
    const long long attribute = accessor.draco.attribute;
    const Rows& rows = accessor.rows;
    std::string bytes(draco_plugin().count_rows(mesh_.get(), attribute) * rows.row_size(), '\0');
    if (!draco_plugin().copy_rows(mesh_.get(), attribute, static_cast<int>(rows.component), rows.width,
                                  bytes.data()))
        throw Undecodable("Draco", view_, "it does not hold what its accessors describe");
    return bytes;
}

std::string without_draco(const File& glb) {
    Json json = parse_json(glb.text);
    Binary binary;
    binary.append(glb.buffers.front().bytes);
    AccessorReader reader(glb);
    for (int index = 0; index < static_cast<int>(glb.accessors.size()); ++index) {
        const Accessor& accessor = glb.accessors[index];
        if (accessor.draco.view == kAbsent) continue;
        const std::string_view bytes = reader.draco_bytes(index);
        json["accessors"][index].update({{"bufferView", json["bufferViews"].size()},
                                         {"byteOffset", 0},
                                         {"count", bytes.size() / accessor.rows.row_size()}});
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", binary.append(bytes)}, {"byteLength", bytes.size()}});
    }
    json["buffers"][0]["byteLength"] = binary.size;
    drop_draco_extension(json);
    GlbBytes bytes;
    append_chunks({bytes.keep(json.dump())}, binary, {}, bytes);
    return bytes.joined();
}

}  // namespace animspec::gltf
