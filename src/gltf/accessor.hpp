#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gltf/file.hpp"

namespace animspec::gltf {

/// Decodes accessors: strided, quantised, sparse or compressed with meshopt. It keeps what it has
/// decompressed and caps how much it reads in all, so make one for each job and thread.
class AccessorReader {
public:
    explicit AccessorReader(const File& file);

    /// Row after row, with normalised integers as fractions. Refuses rows that are not `width` wide.
    std::vector<float> floats(int accessor, std::size_t width);

    /// The same for indices of vertices or joints.
    std::vector<std::uint32_t> integers(int accessor, std::size_t width);

private:
    template <class T>
    std::vector<T> read(int index, std::size_t width);
    template <class T>
    std::vector<T> read(const Rows& rows);
    std::string_view view_bytes(int index);

    const File* file_;
    std::size_t numbers_left_;
    std::map<int, std::string> decompressed_;
};

}  // namespace animspec::gltf
