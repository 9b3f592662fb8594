#include "gltf/container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>

#include "gltf/json.hpp"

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

void append_word(std::string& out, std::size_t number) {
    const auto word = static_cast<std::uint32_t>(number);
    out.append(reinterpret_cast<const char*>(&word), sizeof word);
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

void append_binary(std::string& out, const Binary& binary) {
    const std::size_t start = out.size();
    for (const Piece& piece : binary.pieces) {
        if (piece.offset >= binary.size) continue;
        const std::string_view bytes = piece.bytes.substr(0, binary.size - piece.offset);
        if (out.size() < start + piece.offset) out.resize(start + piece.offset);
        out.replace(start + piece.offset, bytes.size(), bytes);
    }
    out.resize(start + round_up_to_4(binary.size));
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

std::string join_chunks(std::string_view json, const Binary& binary,
                        const std::vector<std::string_view>& others) {
    std::size_t total = kFileHeaderSize + kChunkHeaderSize + round_up_to_4(json.size());
    if (binary.size > 0) total += kChunkHeaderSize + round_up_to_4(binary.size);
    for (const std::string_view chunk : others) total += round_up_to_4(chunk.size());
    if (total > std::numeric_limits<std::uint32_t>::max())
        refuse_as_too_large("a GLB cannot hold more than 4 GiB");

    std::string out;
    out.reserve(total);
    out += "glTF";
    append_word(out, 2);
    append_word(out, total);
    append_word(out, round_up_to_4(json.size()));
    out.append("JSON").append(json);
    out.resize(round_up_to_4(out.size()), ' ');
    if (binary.size > 0) {
        append_word(out, round_up_to_4(binary.size));
        out += kBinaryChunkType;
        append_binary(out, binary);
    }
    for (const std::string_view chunk : others) {
        append_word(out, round_up_to_4(chunk.size()) - kChunkHeaderSize);
        out += chunk.substr(4);
        out.resize(round_up_to_4(out.size()));
    }
    return out;
}

}  // namespace animspec::gltf
