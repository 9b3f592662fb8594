#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace animspec {

/// A fast 128-bit hash (XXH3) that tells whether content has changed. It is not cryptographic.
struct Digest {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const Digest&) const = default;
};

Digest digest_of(std::string_view bytes);

/// Of a file's content, or of the sorted names in a folder. Nothing if there is neither to read.
std::optional<Digest> digest_of_path(const Path& path);

}  // namespace animspec
