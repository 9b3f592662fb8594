#pragma once

#include "anim/scene.hpp"
#include "formats/gltf/file.hpp"

namespace animspec::gltf {

/// A material, and how its base texture lies on a mesh.
struct MappedMaterial {
    SurfaceMaterial material;
    std::size_t uv_set = 0;
    std::array<double, 2> uv_offset{0, 0};
    std::array<double, 2> uv_scale{1, 1};
    double uv_rotation = 0;

    void transform_uvs(std::vector<float>& uvs) const;
};

MappedMaterial read_material(const File& file, const Item& primitive);

/// An image's encoded bytes, or none if they cannot be had.
std::string read_image(const File& file, int index);

}  // namespace animspec::gltf
