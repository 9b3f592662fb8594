// Replacing a clip frees its accessors, views and bytes for the new one. Nothing else is moved or
// renumbered, because extensions that are not known here may refer to it.
#pragma once

#include <string_view>
#include <vector>

#include "formats/gltf/clips.hpp"
#include "formats/gltf/package.hpp"

namespace animspec::gltf {

/// Valid items that hold a freed place in the middle of a list, until a later clip takes it.
constexpr std::string_view kSpareAccessor =
    R"({"name":"animspec spare","componentType":5126,"count":1,"type":"SCALAR"})";
constexpr std::string_view kSpareView = R"({"name":"animspec spare","buffer":0,"byteLength":1})";

/// A stretch of a package's binary chunk.
struct Stretch {
    std::size_t start = 0;
    std::size_t end = 0;
};

/// Each list is in rising order.
struct FreeSpace {
    std::vector<std::size_t> accessors;
    std::vector<std::size_t> views;
    std::vector<Stretch> bytes;
};

/// What only the `replaced` ones of `clips` use, in a package of the whole file.
FreeSpace find_free_space(const File& file, const Package& package, const LazyList<StoredClip>& clips,
                          const std::vector<bool>& replaced);

}  // namespace animspec::gltf
