#pragma once

#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// The two parts of a self-contained GLB, to which things can be added.
struct OpenGlb {
    Json json;
    std::string binary;

    /// Each returns the new item's index.
    std::size_t add(const char* list, Json item);
    std::size_t add_view(std::string_view bytes);
};

/// One primitive, with its attributes as floats.
struct PlainPrimitive {
    struct Attribute {
        std::size_t width = 3;
        std::vector<float> numbers;
    };

    std::map<std::string, Attribute> attributes;
    std::vector<std::uint32_t> triangles;
    int material = kAbsent;
};

/// The triangles of a file's nodes, in its world, unskinned. It refuses a file that has none.
std::vector<PlainPrimitive> flatten_meshes(const File& file, const NodeTree& tree);
Eigen::AlignedBox3d box_round(const std::vector<PlainPrimitive>& primitives);

PlainPrimitive box_primitive(const Vec3& half_size);

/// Centres them. Their materials are counted from `first_material`.
std::size_t add_mesh(OpenGlb& glb, const std::string& name, std::vector<PlainPrimitive> primitives,
                     std::size_t first_material);

/// Copies a file's materials, with their textures. Returns the index of the first.
std::size_t add_materials(OpenGlb& glb, const File& file);

}  // namespace animspec::gltf
