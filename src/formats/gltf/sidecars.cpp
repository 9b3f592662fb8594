#include "formats/gltf/sidecars.hpp"

#include <cstdint>
#include <cstring>
#include <string>

#include "formats/gltf/file.hpp"
#include "formats/gltf/uri.hpp"

namespace animspec::gltf {
namespace {

std::string_view unchecked_json_of(std::string_view bytes) {
    constexpr std::size_t kLengthAt = 12;
    constexpr std::size_t kTextAt = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < kTextAt) return bytes;
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.data() + kLengthAt, sizeof length);
    return bytes.substr(kTextAt, length);
}

}  // namespace

std::vector<Path> find_sidecars(std::string_view bytes, const Path& path) {
    const std::string_view text = unchecked_json_of(bytes);
    // `find` would stop at every quote.
    constexpr std::string_view kKey = "\"uri\"";
    if (memmem(text.data(), text.size(), kKey.data(), kKey.size()) == nullptr) return {};
    std::vector<Path> paths;
    bool in_list = false;
    bool at_uri = false;
    const auto visit = [&](int depth, Json::parse_event_t event, const Json& item) {
        if (event == Json::parse_event_t::key) {
            if (depth == 1) in_list = item == "buffers" || item == "images";
            at_uri = in_list && depth == 3 && item == "uri";
        } else if (at_uri && item.is_string()) {
            if (auto found = sidecar_path(item.get_ref<const std::string&>(), path)) paths.push_back(*found);
        }
        return depth == 0 || (in_list && depth <= 3);
    };
    [[maybe_unused]] const Json kept = Json::parse(text.begin(), text.end(), visit, false);
    return paths;
}

}  // namespace animspec::gltf
