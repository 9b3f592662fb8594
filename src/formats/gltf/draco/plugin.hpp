// What animspec_draco.so offers. It has its own C++ runtime, so only plain data passes, and no exception.
#pragma once

#include <cstddef>

namespace animspec::gltf {

/// In place of an attribute's id: the corners of the triangles.
constexpr long long kDracoIndices = -1;

struct DracoPlugin {
    struct Mesh;

    /// Null if it cannot be decoded.
    Mesh* (*decode)(const char* bytes, std::size_t size);
    void (*release)(Mesh* mesh);

    std::size_t (*count_rows)(const Mesh* mesh, long long attribute);

    /// Fills `out` with all the rows, as glTF's `component` type. False if the mesh holds no such rows.
    bool (*copy_rows)(const Mesh* mesh, long long attribute, int component, std::size_t width, char* out);
};

}  // namespace animspec::gltf
