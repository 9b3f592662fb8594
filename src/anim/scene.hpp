// What a file's meshes look like: enough to draw them in any pose.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "anim/skeleton.hpp"

namespace animspec {

enum class TextureWrap { Repeat, Clamp, Mirror };

struct SurfaceMaterial {
    std::array<double, 4> colour{1, 1, 1, 1};  ///< Linear red, green, blue and alpha.
    int image = -1;                            ///< Among `Scene::images`, or -1.
    std::array<TextureWrap, 2> wrap{};
    double alpha_cutoff = 0;  ///< What has less alpha is not drawn.
    bool double_sided = false;
};

/// A bone that moves a surface, with the map from the surface's space to the bone's.
struct SurfaceBind {
    BoneIndex bone = kNoBone;
    Mat3 linear = Mat3::Identity();
    Vec3 offset = Vec3::Zero();
};

/// For each vertex, four of a surface's binds and their weights.
struct Influences {
    std::vector<std::uint32_t> joints;
    std::vector<float> weights;
};

/// How far a morph target moves each vertex at full weight. Either list may be empty.
struct MorphShape {
    int morph = 0;
    std::vector<float> positions;
    std::vector<float> normals;
};

/// Triangles of one material. Each list of vertex data is whole or empty.
struct Primitive {
    std::vector<float> positions;          ///< x y z
    std::vector<float> normals;            ///< x y z
    std::vector<float> uvs;                ///< u v
    std::vector<float> colours;            ///< Linear r g b a.
    std::vector<std::uint32_t> triangles;  ///< Three vertices each, anticlockwise from the front.
    std::vector<SurfaceBind> binds;        ///< At least one.
    std::vector<Influences> influences;    ///< None on a rigid surface, which follows its first bind.
    SurfaceMaterial material;
    std::vector<MorphShape> shapes;  ///< They add to `positions`, which hold each morph at rest.

    std::size_t vertex_count() const { return positions.size() / 3; }
};

struct Scene {
    std::vector<Primitive> surfaces;
    std::vector<std::string> images;  ///< Encoded, as the file holds them. Empty if unused or unreadable.
};

}  // namespace animspec
