#include "formats/gltf/file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "formats/gltf/draco.hpp"
#include "formats/gltf/requirements.hpp"
#include "formats/gltf/uri.hpp"

namespace animspec::gltf {
namespace {

constexpr std::array<std::pair<std::string_view, std::size_t>, 7> kAccessorWidths{
    {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};

Buffer read_buffer(File& file, const Item& item, std::string_view binary_chunk) {
    Buffer buffer{.length = item.size("byteLength")};
    if (item.has("uri")) {
        buffer.bytes = file.storage.emplace_back(load_buffer(item.text("uri"), file.path));
    } else if (file.buffers.empty() && !binary_chunk.empty()) {
        buffer.bytes = binary_chunk;
    } else {
        buffer.is_fallback = true;
    }
    if (!buffer.is_fallback && buffer.bytes.size() < buffer.length) {
        item.reject("the data is truncated: it has " + std::to_string(buffer.bytes.size()) + " of " +
                    count_of(buffer.length, "byte"));
    }
    return buffer;
}

ByteRange read_byte_range(const File& file, const Item& item) {
    const ByteRange range{item.index("buffer", file.buffers.size()), item.size("byteOffset", 0),
                          item.size("byteLength")};
    if (range.offset + range.length > file.buffers[range.buffer].length)
        item.reject("the data runs past the end of its buffer");
    return range;
}

View read_view(const File& file, const Item& item) {
    View view{read_byte_range(file, item), item.size("byteStride", 0)};
    if (view.stride > 255) item.reject("byteStride", "is too large");
    for (const char* name : kMeshoptExtensions) {
        if (member(item["extensions"], name).is_null()) continue;
        const Item meshopt = item.object("extensions").object(name);
        view.compressed = {read_byte_range(file, meshopt), meshopt.size("count"), meshopt.size("byteStride"),
                           std::string(meshopt.text("mode")), std::string(meshopt.text("filter"))};
        if (view.compressed->count * view.compressed->stride < view.range.length)
            item.reject("the compressed data is shorter than the view");
    }
    const ByteRange& stored = view.compressed ? view.compressed->range : view.range;
    if (file.buffers[stored.buffer].is_fallback) item.reject("the buffer has no data");
    return view;
}

Component read_component(const Item& item) {
    const std::size_t code = item.size("componentType");
    if (code < 5120 || code > 5126 || code == 5124) item.reject("componentType", "is not one of glTF's");
    return static_cast<Component>(code);
}

/// Completes `rows` with the place that `item` gives them.
Rows locate_rows(const File& file, const Item& item, Rows rows) {
    rows.view = item.index("bufferView", file.views.size());
    rows.offset = item.size("byteOffset", 0);
    const View& view = file.views[rows.view];
    if (view.stride != 0 && view.stride < rows.row_size())
        item.reject("a row is wider than its view's stride");
    const std::size_t stride = std::max(view.stride, rows.row_size());
    if (rows.count > 0 && rows.offset + (rows.count - 1) * stride + rows.row_size() > view.range.length)
        item.reject("the data runs past the end of its buffer view");
    return rows;
}

Accessor read_accessor(const File& file, const Item& item) {
    const std::string_view type = item.text("type");
    const auto width = std::find_if(kAccessorWidths.begin(), kAccessorWidths.end(),
                                    [type](const auto& row) { return row.first == type; });
    if (width == kAccessorWidths.end()) item.reject("type", "is not one of glTF's");
    Rows rows{.count = item.size("count"),
              .width = width->second,
              .component = read_component(item),
              .normalised = item["normalized"].is_boolean() && item["normalized"].get<bool>()};
    Accessor accessor{item.has("bufferView") ? locate_rows(file, item, rows) : rows};
    if (!item.has("sparse")) return accessor;

    const Item sparse = item.object("sparse");
    const Item indices = sparse.object("indices");
    rows.count = sparse.size("count");
    accessor.sparse_indices =
        locate_rows(file, indices, {.count = rows.count, .component = read_component(indices)});
    accessor.sparse_values = locate_rows(file, sparse.object("values"), rows);
    if (accessor.sparse_indices.component == Component::Float)
        item.reject("the sparse indices are not integers");
    return accessor;
}

void check_primitive(const File& file, const Item& primitive) {
    if (primitive.has("indices"))
        static_cast<void>(file.accessors[primitive.index("indices", file.accessors.size())]);
    primitive.index_or_absent("material", file.count("materials"));
    std::vector<Item> attribute_sets = primitive.objects("targets");
    attribute_sets.push_back(primitive.object("attributes"));
    for (const Item& set : attribute_sets) {
        for (const Json& accessor : set.json()) {
            if (!accessor.is_number() || accessor.get<double>() < 0 ||
                accessor.get<double>() >= file.accessors.size())
                set.reject("a vertex attribute names an accessor that does not exist");
            static_cast<void>(file.accessors[accessor.get<std::size_t>()]);  // Reading it checks it.
        }
    }
}

/// Nodes, skins and clips are checked where they are read.
void check_references(const File& file) {
    const Item root = file.root();
    if (root.has("scenes")) root.index_or_absent("scene", file.count("scenes"));
    for (const Item& scene : root.objects("scenes")) scene.indices("nodes", file.count("nodes"));
    for (const Item& mesh : root.objects("meshes")) {
        for (const Item& primitive : mesh.objects("primitives")) check_primitive(file, primitive);
    }
    for (const Item& image : root.objects("images")) {
        if (image.has("bufferView"))
            static_cast<void>(file.views[image.index("bufferView", file.views.size())]);
        image.text("uri");
    }
}

void read_tables(File& file, std::string_view text, std::string_view binary_chunk) {
    static_cast<Outline&>(file) = outline_of(text);
    file.text = text;
    const Item root = file.root();
    check_requirements(root);
    for (const Item& item : root.objects("buffers"))
        file.buffers.push_back(read_buffer(file, item, binary_chunk));
    file.views.open(file.lists.views.size(), [&file](std::size_t index) {
        return read_view(file, {parse_json(file.lists.views[index]), "bufferViews", index});
    });
    file.accessors.open(file.lists.accessors.size(), [&file](std::size_t index) {
        return read_accessor(file, {parse_json(file.lists.accessors[index]), "accessors", index});
    });
    check_references(file);
    for (const Item& mesh : root.objects("meshes")) {
        for (const Item& primitive : mesh.objects("primitives")) link_draco_accessors(file, primitive);
    }
}

}  // namespace

Undecodable::Undecodable(std::string_view codec, int view, std::string_view cause)
    : Failure(Code::InvalidRig,
              "the " + std::string(codec) + " data of bufferViews[" + std::to_string(view) +
                  "] cannot be decoded: " + std::string(cause),
              "export the file again, or without compression") {}

std::size_t size_of(Component component) {
    if (component <= Component::UnsignedByte) return 1;
    return component <= Component::UnsignedShort ? 2 : 4;
}

std::shared_ptr<const File> load_file(std::string bytes, const Path& path) {
    auto file = std::make_shared<File>();
    file->path = path;
    Chunks chunks = split_chunks(file->storage.emplace_back(std::move(bytes)));

    file->other_chunks = std::move(chunks.others);
    read_tables(*file, chunks.json, chunks.binary);
    return file;
}

std::shared_ptr<const File> load_file(const Json& json, std::string binary, const Path& path) {
    auto file = std::make_shared<File>();
    file->path = path;
    const std::string& text = file->storage.emplace_back(json.dump());
    read_tables(*file, text, file->storage.emplace_back(std::move(binary)));
    return file;
}

}  // namespace animspec::gltf
