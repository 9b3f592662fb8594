// The GLB container: a header, a JSON chunk, a binary chunk, and any others.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/glb_bytes.hpp"

namespace animspec::gltf {

constexpr std::size_t round_up_to_4(std::size_t size) {
    return (size + 3) / 4 * 4;
}

struct Chunks {
    std::string_view json;
    std::string_view binary;
    std::vector<std::string_view> others;  ///< Each with its header.
};

/// Splits a GLB; a .gltf is all JSON. Any other kind of file is refused, by name where it is known.
Chunks split_chunks(std::string_view bytes);

/// Bytes and their place in a binary chunk.
struct Piece {
    std::size_t offset = 0;
    std::string_view bytes;
};

/// A binary chunk that is not yet joined. Gaps are zeros, and later pieces overwrite earlier ones.
struct Binary {
    std::vector<Piece> pieces;
    std::size_t size = 0;  ///< Whatever lies beyond it is cut off.

    /// Returns the offset, a multiple of 4.
    std::size_t append(std::string_view bytes);
};

/// Appends a whole GLB to `out`, which goes on pointing into `binary`'s pieces and into `others`.
void append_chunks(const std::vector<std::string_view>& json, const Binary& binary,
                   const std::vector<std::string_view>& others, GlbBytes& out);

template <class T>
std::string_view bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace animspec::gltf
