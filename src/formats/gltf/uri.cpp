#include "formats/gltf/uri.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "base/text.hpp"
#include "formats/gltf/json.hpp"
#include "platform/embedding.hpp"

namespace animspec::gltf {
namespace {

constexpr std::string_view kDataScheme = "data:";

constexpr std::array<std::int8_t, 256> kBase64Digits = [] {
    constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::int8_t, 256> digits{};
    digits.fill(-1);
    for (std::size_t i = 0; i < kAlphabet.size(); ++i) digits[kAlphabet[i]] = static_cast<std::int8_t>(i);
    return digits;
}();

bool is_data_uri(std::string_view uri) {
    return to_lower(uri.substr(0, kDataScheme.size())) == kDataScheme;
}

std::string decode_percents(std::string_view text) {
    if (text.find('%') == std::string_view::npos) return std::string(text);
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned byte = 0;
        const bool escaped =
            text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(&text[i + 1], text.data() + i + 3, byte, 16).ptr == text.data() + i + 3;
        decoded += escaped ? static_cast<char>(byte) : text[i];
        if (escaped) i += 2;
    }
    return decoded;
}

std::string decode_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) refuse("one of its data URIs has no data");
    const std::string data = decode_percents(uri.substr(comma + 1));
    return uri.substr(0, comma).ends_with(";base64") ? decode_base64(data) : data;
}

std::string with_slashes(std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    return name;
}

/// "image/png" for "data:image/png;base64,...".
std::string_view data_uri_type(std::string_view uri) {
    uri.remove_prefix(kDataScheme.size());
    return uri.substr(0, uri.find_first_of(";,"));
}

Path required_sidecar(std::string_view uri, const Path& document) {
    if (const std::optional<Path> path = sidecar_path(uri, document)) return *path;
    const bool remote =
        uri.starts_with("//") || (uri.find("://") != std::string_view::npos && !uri.starts_with("file:"));
    refuse("it refers to " + in_quotes(uri) +
               (remote ? ", and a remote file is never fetched" : ", which is not a relative path"),
           "put that file beside the rig and refer to it by a relative path, or export a .glb");
}

std::string read_sidecar(const Path& path) {
    if (!is_file(path)) {
        refuse("it refers to the file " + in_quotes(path.string()) + ", which is missing",
               "copy that file along with the rig, or export a .glb with everything embedded");
    }
    std::string bytes = read_file(path, Code::InvalidRig);
    if (bytes.starts_with("version https://git-lfs")) {
        refuse("its file " + in_quotes(path.string()) + " is a Git LFS pointer",
               "run `git lfs pull` to fetch the real file");
    }
    return bytes;
}

}  // namespace

std::string decode_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const unsigned char character : text) {
        if (kBase64Digits[character] < 0) {
            if (character == '=' || character <= ' ') continue;
            refuse("some of its embedded data is not valid base64");
        }
        bits = bits << 6U | static_cast<std::uint32_t>(kBase64Digits[character]);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes += static_cast<char>(bits >> bit_count);
    }
    return bytes;
}

std::optional<Path> sidecar_path(std::string_view uri, const Path& document) {
    if (uri.empty() || is_data_uri(uri)) return std::nullopt;
    const std::string literal = with_slashes(std::string(uri));
    const std::string name = with_slashes(decode_percents(uri));
    const bool has_scheme = literal.find(':') < literal.find('/');
    if (has_scheme || name.starts_with('/') || name.find('\0') != std::string::npos) return std::nullopt;
    const Path folder = document.parent_path();
    // Some exporters do not escape a percent sign in a file's name.
    const bool unescaped = name != literal && !is_file(folder / name) && is_file(folder / literal);
    return folder / (unescaped ? literal : name);
}

std::string load_buffer(std::string_view uri, const Path& document) {
    if (is_data_uri(uri)) return decode_data_uri(uri);
    const Path path = required_sidecar(uri, document);
    if (!lies_with_model(path, document) || extension_of(real_path(path)) != ".bin") {
        refuse("its buffer " + in_quotes(uri) +
                   " is not a .bin file in its own folder or below, once links are followed",
               "put the data in a .bin file beside the rig, or export a .glb");
    }
    return read_sidecar(path);
}

LoadedImage load_image(std::string_view uri, std::string_view stated_type, const Path& document) {
    LoadedImage image;
    if (is_data_uri(uri)) {
        image.bytes = decode_data_uri(uri);
        if (stated_type.empty()) stated_type = data_uri_type(uri);
        if (!image.bytes.empty() && stated_type.starts_with("image/")) image.type = stated_type;
    } else {
        const Path path = required_sidecar(uri, document);
        check_image_place(path, document);
        image.bytes = read_sidecar(path);
    }
    // By content first, since names and stated types are often wrong.
    if (const std::string_view found = image_type_of(image.bytes); !found.empty()) image.type = found;
    if (image.type.empty()) refuse("its image " + in_quotes(uri) + " is not an image of a known kind");
    return image;
}

}  // namespace animspec::gltf
