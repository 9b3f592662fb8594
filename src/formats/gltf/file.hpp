// A glTF file's JSON and bytes, with checked tables of where its numbers lie.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/item.hpp"
#include "formats/gltf/lazy_list.hpp"
#include "formats/gltf/outline.hpp"
#include "platform/files.hpp"

namespace animspec::gltf {

inline constexpr std::array kMeshoptExtensions{"EXT_meshopt_compression", "KHR_meshopt_compression"};

enum class Component { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

std::size_t size_of(Component component);

struct Buffer {
    std::string_view bytes;  ///< A GLB's own buffer includes its padding.
    std::size_t length = 0;
    bool is_fallback = false;  ///< It has no bytes: it stands for what meshopt data decodes to.
};

struct ByteRange {
    int buffer = 0;
    std::size_t offset = 0;
    std::size_t length = 0;
};

/// A view's data as meshopt compressed it.
struct Compressed {
    ByteRange range;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

/// Compressed data that cannot be read. No reader passes over it, since the clip would differ with no word
/// said.
class Undecodable : public Failure {
public:
    using Failure::Failure;
    Undecodable(std::string_view codec, int view, std::string_view cause);
};

struct View {
    ByteRange range;
    std::size_t stride = 0;  ///< 0 for tightly packed.
    std::optional<Compressed> compressed;
};

/// Rows of numbers in a view.
struct Rows {
    int view = kAbsent;  ///< Absent means zeros.
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    Component component = Component::Float;
    bool normalised = false;

    std::size_t row_size() const { return width * size_of(component); }
};

/// An accessor's part of a mesh that Draco compressed.
struct DracoPart {
    int view = kAbsent;
    long long attribute = 0;
};

struct Accessor {
    Rows rows;
    Rows sparse_indices;  ///< Their count is 0 unless the accessor is sparse.
    Rows sparse_values;
    DracoPart draco;
};

/// Its views point into its own members, so it stays where `load_file` put it.
struct File : Outline {
    Path path;
    std::string_view text;  ///< All its JSON.
    std::deque<std::string> storage;
    std::vector<std::string_view> other_chunks;
    std::vector<Buffer> buffers;
    LazyList<View> views;
    LazyList<Accessor> accessors;
    bool has_draco = false;

    Item root() const { return Item(json); }
    std::size_t count(std::string_view list) const { return member(json, list).size(); }
    std::string_view bytes(const ByteRange& range) const {
        return buffers[range.buffer].bytes.substr(range.offset, range.length);
    }
};

std::shared_ptr<const File> load_file(std::string bytes, const Path& path);

/// The same from the two parts of a GLB.
std::shared_ptr<const File> load_file(const Json& json, std::string binary, const Path& path);

}  // namespace animspec::gltf
