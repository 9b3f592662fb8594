#include "formats/gltf/package.hpp"

#include <map>

#include "base/lists.hpp"
#include "formats/gltf/uri.hpp"

namespace animspec::gltf {
namespace {

Json embed_images(const File& file, Package& package) {
    Json images = Json::array();
    std::map<std::string_view, std::pair<std::size_t, std::string>> embedded;
    for (const Item& item : file.root().objects("images")) {
        Json image = item.json();
        image.erase("uri");
        if (item.has("uri") && !item.has("bufferView")) {
            const auto [entry, is_new] = embedded.try_emplace(item.text("uri"));
            auto& [view, type] = entry->second;
            if (is_new) {
                LoadedImage loaded = load_image(item.text("uri"), item.text("mimeType"), file.path);
                type = std::move(loaded.type);
                view = package.add_view(std::move(loaded.bytes));
            }
            image["bufferView"] = view;
            image["mimeType"] = type;
        }
        images.push_back(std::move(image));
    }
    return images;
}

/// Returns each buffer's new index: 0 for those with data.
std::vector<int> join_buffers(const File& file, Package& package) {
    std::vector<int> new_indices;
    for (const Buffer& buffer : file.buffers) {
        const Json& json = member(file.json, "buffers")[new_indices.size()];
        if (buffer.is_fallback) {
            package.fallback_buffers.push_back(package.keep(json.dump()));
        } else if (package.binary.pieces.empty()) {
            for (const auto& entry : json.items()) {
                if (entry.key() != "uri") package.buffer[entry.key()] = entry.value();
            }
        }
        new_indices.push_back(buffer.is_fallback ? static_cast<int>(package.fallback_buffers.size()) : 0);
        package.buffer_offsets.push_back(buffer.is_fallback ? 0 : package.binary.append(buffer.bytes));
    }
    return new_indices;
}

void add_views(const File& file, Package& package, const std::vector<int>& new_indices) {
    const auto moves = [&](const ByteRange& range) {
        return new_indices[range.buffer] != range.buffer || package.buffer_offsets[range.buffer] != 0;
    };
    const auto rebase = [&](Json& json, const ByteRange& range) {
        json["buffer"] = new_indices[range.buffer];
        json["byteOffset"] = package.buffer_offsets[range.buffer] + range.offset;
    };
    package.views = package.texts_of(file, file.lists.views);

    bool any_moves = false;
    for (int buffer = 0; buffer < std::ssize(file.buffers); ++buffer)
        any_moves = any_moves || moves({buffer});
    for (std::size_t index = 0; any_moves && index < file.views.size(); ++index) {
        const View& view = file.views[index];
        if (!moves(view.range) && !(view.compressed && moves(view.compressed->range))) continue;
        Json json = parse_json(file.lists.views[index]);
        rebase(json, view.range);
        for (const char* name : kMeshoptExtensions) {
            if (view.compressed && member(json["extensions"], name).is_object())
                rebase(json["extensions"][name], view.compressed->range);
        }
        package.views[index] = package.keep(json.dump());
    }
}

}  // namespace

void Package::add_fixed_member(const std::string& key, const Json& value) {
    if (key == "extensionsUsed" || key == "extensionsRequired") {
        extension_lists[key] = value;
        return;
    }
    fixed_members.append(Json(key).dump()).append(":").append(value.dump()).append(",");
}

std::size_t Package::add_view(std::string bytes) {
    const std::string& stored = storage.emplace_back(std::move(bytes));
    views.push_back(keep(view_text(binary.append(stored), stored.size())));
    return views.size() - 1;
}

Package package_whole(const File& file) {
    Package package;
    package.asset = file.root()["asset"];
    package.other_chunks = file.other_chunks;
    add_views(file, package, join_buffers(file, package));
    package.nodes = package.texts_of(file, file.nodes);
    package.animations = package.texts_of(file, file.lists.animations);
    package.accessors = package.texts_of(file, file.lists.accessors);
    for (const auto& [key, value] : file.json.get_ref<const Json::object_t&>()) {
        if (key == "images") {
            package.add_fixed_member(key, embed_images(file, package));
        } else if (key != "asset" && key != "buffers" && key != "nodes") {
            package.add_fixed_member(key, value);
        }
    }
    return package;
}

Texts Package::texts_of(const File& file, const Texts& written) {
    if (file.is_compact) return written;
    return collect<std::string_view>(written,
                                     [this](std::string_view item) { return keep(parse_json(item).dump()); });
}

std::string view_text(std::size_t offset, std::size_t length) {
    return R"({"buffer":0,"byteOffset":)" + std::to_string(offset) + R"(,"byteLength":)" +
           std::to_string(length) + "}";
}

}  // namespace animspec::gltf
