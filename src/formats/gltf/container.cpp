#include "formats/gltf/container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>

#include "formats/gltf/json.hpp"

namespace animspec::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

constexpr std::size_t kFileHeaderSize = 12;
constexpr std::size_t kChunkHeaderSize = 8;
constexpr std::string_view kBinaryChunkType{"BIN\0", 4};

struct ForeignFormat {
    std::string_view start;
    std::string_view name;
    std::string_view help;
};

constexpr std::string_view kExportHelp = "export the rig as glTF 2.0 (.glb)";
constexpr std::array<ForeignFormat, 9> kForeignFormats{{
    {"version https://git-lfs", "a Git LFS pointer", "run `git lfs pull` to fetch the real file"},
    {"Kaydara FBX", "an FBX file", kExportHelp},
    {"; FBX", "an FBX file", kExportHelp},
    {"BLENDER", "a Blender .blend file", kExportHelp},
    {"\x28\xb5\x2f\xfd", "a compressed file, perhaps a Blender .blend", kExportHelp},
    {"\x1f\x8b", "a gzip file, perhaps a Blender .blend", "unpack it, or export the rig as glTF 2.0 (.glb)"},
    {"PK\x03\x04", "a zip archive", "unpack it, and name the .glb or .gltf inside"},
    {"HIERARCHY", "a BVH file", kExportHelp},
    {"<", "an HTML or XML page", "if it was downloaded, fetch the raw file and not the page about it"},
}};

std::size_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

std::string word_of(std::size_t number) {
    const auto word = static_cast<std::uint32_t>(number);
    return {reinterpret_cast<const char*>(&word), sizeof word};
}

/// The bytes between the header and the end that it states.
std::string_view glb_body(std::string_view bytes) {
    if (bytes.size() < kFileHeaderSize) refuse("it is truncated inside its header");
    const std::size_t version = word_at(bytes, 4);
    if (version != 2)
        refuse("it is glTF " + std::to_string(version) + ", not glTF 2", std::string(kExportHelp));
    const std::size_t length = word_at(bytes, 8);
    if (length > bytes.size()) {
        refuse("it is truncated: it has " + std::to_string(bytes.size()) + " of " + std::to_string(length) +
                   " bytes",
               "copy or export it again");
    }
    if (length < kFileHeaderSize + kChunkHeaderSize) refuse("it has no JSON chunk");
    return bytes.substr(kFileHeaderSize, length - kFileHeaderSize);
}

Chunks split_glb(std::string_view bytes) {
    Chunks chunks;
    for (std::string_view rest = glb_body(bytes); rest.size() >= kChunkHeaderSize;) {
        const std::size_t length = word_at(rest, 0);
        const std::string_view type = rest.substr(4, 4);
        if (length > rest.size() - kChunkHeaderSize) refuse("it is truncated: a chunk runs past its end");
        const std::string_view data = rest.substr(kChunkHeaderSize, length);
        if (chunks.json.empty()) {
            if (type != "JSON" || data.empty()) refuse("it does not start with a JSON chunk");
            chunks.json = data;
        } else if (type == kBinaryChunkType) {
            if (!chunks.binary.empty()) refuse("it has two binary chunks");
            chunks.binary = data;
        } else {
            chunks.others.push_back(rest.substr(0, kChunkHeaderSize + length));
        }
        rest.remove_prefix(kChunkHeaderSize + length);
    }
    return chunks;
}

void append_zeros(std::size_t count, GlbBytes& out) {
    if (count > 0) out.append(out.keep(std::string(count, '\0')));
}

/// What shows of each piece, by offset.
std::map<std::size_t, std::string_view> visible_pieces(const Binary& binary) {
    std::map<std::size_t, std::string_view> visible;
    const auto cut_at = [&visible](std::size_t offset) {
        const auto next = visible.lower_bound(offset);
        if (next == visible.begin()) return;
        auto& [start, bytes] = *std::prev(next);
        if (start + bytes.size() <= offset) return;
        visible[offset] = bytes.substr(offset - start);
        bytes = bytes.substr(0, offset - start);
    };
    for (const auto& [offset, bytes] : binary.pieces) {
        if (bytes.empty()) continue;
        cut_at(offset);
        cut_at(offset + bytes.size());
        visible.erase(visible.lower_bound(offset), visible.lower_bound(offset + bytes.size()));
        visible[offset] = bytes;
    }
    cut_at(binary.size);
    visible.erase(visible.lower_bound(binary.size), visible.end());
    return visible;
}

void append_binary(const Binary& binary, GlbBytes& out) {
    out.append(out.keep(word_of(round_up_to_4(binary.size)).append(kBinaryChunkType)));
    std::size_t filled = 0;
    for (const auto& [offset, bytes] : visible_pieces(binary)) {
        append_zeros(offset - filled, out);
        out.append(bytes);
        filled = offset + bytes.size();
    }
    append_zeros(round_up_to_4(binary.size) - filled, out);
}

}  // namespace

Chunks split_chunks(std::string_view bytes) {
    if (bytes.starts_with("glTF")) return split_glb(bytes);
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    if (bytes.empty()) refuse("it is empty");
    if (bytes.starts_with('{')) return {.json = bytes};
    for (const ForeignFormat& format : kForeignFormats) {
        if (bytes.starts_with(format.start))
            refuse("it is " + std::string(format.name) + ", not glTF", std::string(format.help));
    }
    refuse("it is not a glTF file", "a rig is a .glb, .gltf or .vrm file");
}

std::size_t Binary::append(std::string_view bytes) {
    const std::size_t offset = round_up_to_4(size);
    pieces.push_back({offset, bytes});
    size = offset + bytes.size();
    return offset;
}

void append_chunks(const std::vector<std::string_view>& json, const Binary& binary,
                   const std::vector<std::string_view>& others, GlbBytes& out) {
    std::size_t json_size = 0;
    for (const std::string_view piece : json) json_size += piece.size();
    std::size_t total = kFileHeaderSize + kChunkHeaderSize + round_up_to_4(json_size);
    if (binary.size > 0) total += kChunkHeaderSize + round_up_to_4(binary.size);
    for (const std::string_view chunk : others) total += round_up_to_4(chunk.size());
    if (total > std::numeric_limits<std::uint32_t>::max())
        refuse_as_too_large("a GLB cannot hold more than 4 GiB");

    out.append(out.keep("glTF" + word_of(2) + word_of(total) + word_of(round_up_to_4(json_size)) + "JSON"));
    for (const std::string_view piece : json) out.append(piece);
    out.append(out.keep(std::string(round_up_to_4(json_size) - json_size, ' ')));
    if (binary.size > 0) append_binary(binary, out);
    for (const std::string_view chunk : others) {
        out.append(out.keep(word_of(round_up_to_4(chunk.size()) - kChunkHeaderSize)));
        out.append(chunk.substr(4));
        append_zeros(round_up_to_4(chunk.size()) - chunk.size(), out);
    }
}

}  // namespace animspec::gltf
