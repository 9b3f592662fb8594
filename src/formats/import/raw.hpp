// A file as Assimp reads it, in plain types but still in the file's own units and axes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "anim/track.hpp"
#include "formats/import/import.hpp"

namespace animspec::importing {

using Affine = Eigen::Affine3d;

struct RawNode {
    std::string name;
    int parent = -1;
    Affine local = Affine::Identity();
    bool is_equipment = false;  ///< A camera or a light.
};

struct RawBind {
    int node = 0;
    Affine mesh_to_node = Affine::Identity();
    std::vector<std::pair<std::uint32_t, float>> weights;  ///< By vertex.
};

struct RawMaterial {
    std::string name;
    std::array<float, 3> colour{0.8F, 0.8F, 0.8F};
    std::string texture_path;
    std::string embedded_texture;
};

struct RawMesh {
    int node = 0;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::array<float, 2>> uvs;
    std::vector<std::uint32_t> triangles;
    std::vector<RawBind> binds;
    RawMaterial material;
};

struct RawClip {
    std::string name;
    double fps = 0;             ///< 0 where the file states none.
    std::vector<Track> tracks;  ///< Their `bone` is a node.
};

struct RawScene {
    std::vector<RawNode> nodes;  ///< In depth-first order.
    std::vector<RawMesh> meshes;
    std::vector<RawClip> clips;
    double metres_per_unit = 1;
    Quat to_y_up = Quat::Identity();
};

RawScene read_raw_scene(std::string_view bytes, Format format);

}  // namespace animspec::importing
