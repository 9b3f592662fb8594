// A file with many clips is nearly all JSON for them: their channels, accessors and views. A compile reads
// few of those and copies the rest, so they are only checked for syntax here, and parsed when they are used.
#pragma once

#include <optional>

#include "formats/gltf/json.hpp"

namespace animspec::gltf {

/// Each item is the text of one JSON value.
struct LongLists {
    std::vector<std::string_view> accessors;
    std::vector<std::string_view> views;
    std::vector<std::string_view> animations;
    /// For each animation, an object with its members other than channels and samplers.
    std::vector<Json> headings;
};

struct Outline {
    Json json = Json::object();  ///< Without the long lists.
    LongLists lists;
    std::vector<std::string_view> nodes;  ///< These are in `json` too.
    bool is_compact = false;              ///< It is not indented, so its texts can be written as they are.
};

/// Refuses what is not JSON. The texts point into `text`.
Outline outline_of(std::string_view text);

}  // namespace animspec::gltf
