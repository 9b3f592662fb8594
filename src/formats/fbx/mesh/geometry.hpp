#pragma once

#include "formats/fbx/file/graph.hpp"

namespace animspec::fbx {

/// One corner of a polygon.
struct Corner {
    std::size_t point = 0;
    std::size_t index = 0;  ///< Among all of the mesh's.
    std::size_t polygon = 0;
};

/// A mesh's shape in its own space.
struct Geometry {
    std::vector<Vec3> points;
    std::vector<Corner> triangles;  ///< Three for each.
};

Geometry read_geometry(const Graph& graph, const Object& mesh);

/// For each point, the mean of the normals of the triangles around it, at any length.
std::vector<Vec3> smooth_normals(const Geometry& geometry);

/// Normals, UVs, colours or materials, which a file may give for each corner, point or polygon, or once.
class Attribute {
public:
    /// `values` and `indices` name the arrays of `element`. `width` numbers make a value.
    Attribute(const Graph& graph, const Record& element, std::string_view values, std::string_view indices,
              int width);

    bool exists() const { return !values_.empty(); }

    /// Exporters leave some corners without a value, and those get `fallback`.
    Eigen::Vector4d at(const Corner& corner, Eigen::Vector4d fallback = Eigen::Vector4d::Zero()) const;

private:
    std::size_t Corner::*mapping_ = nullptr;  ///< Null where one value serves all.
    std::vector<double> values_;
    std::vector<double> indices_;
    int width_;
};

}  // namespace animspec::fbx
