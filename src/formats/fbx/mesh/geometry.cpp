#include "formats/fbx/mesh/geometry.hpp"

#include "base/text.hpp"
#include "formats/fbx/mesh/polygon.hpp"

namespace animspec::fbx {

Geometry read_geometry(const Graph& graph, const Object& mesh) {
    constexpr double kCostOfCorner = 12;
    Geometry geometry;
    const std::vector<double> coordinates = graph.numbers(mesh.record["Vertices"]);
    graph.budget().spend(kCostOfCorner * static_cast<double>(coordinates.size()) / 3, "meshes");
    for (std::size_t at = 0; at + 2 < coordinates.size(); at += 3)
        geometry.points.emplace_back(&coordinates[at]);

    const std::vector<double> indices = graph.numbers(mesh.record["PolygonVertexIndex"]);
    graph.budget().spend(kCostOfCorner * static_cast<double>(indices.size()), "meshes");
    std::vector<Corner> corners;
    std::vector<Vec3> outline;
    for (std::size_t index = 0, polygon = 0; index < indices.size(); ++index) {
        // The last corner of a polygon has its bits flipped.
        const bool closes = indices[index] < 0;
        const auto point = index_below(closes ? -1 - indices[index] : indices[index], geometry.points.size());
        if (!point)
            refuse_damaged("a polygon of the mesh " + in_quotes(mesh.name) +
                           " has a corner that is not there");
        corners.push_back({*point, index, polygon});
        outline.push_back(geometry.points[*point]);
        if (!closes && index + 1 < indices.size()) continue;
        for (const std::size_t corner : triangulate(outline, graph.budget()))
            geometry.triangles.push_back(corners[corner]);
        corners.clear();
        outline.clear();
        ++polygon;
    }
    return geometry;
}

std::vector<Vec3> smooth_normals(const Geometry& geometry) {
    std::vector<Vec3> normals(geometry.points.size(), Vec3::Zero());
    for (std::size_t first = 0; first < geometry.triangles.size(); first += 3) {
        const auto point = [&](std::size_t corner) { return geometry.triangles[first + corner].point; };
        const Vec3& origin = geometry.points[point(0)];
        const Vec3 normal = (geometry.points[point(1)] - origin).cross(geometry.points[point(2)] - origin);
        for (std::size_t corner = 0; corner < 3; ++corner) normals[point(corner)] += normal;
    }
    return normals;
}

Attribute::Attribute(const Graph& graph, const Record& element, std::string_view values,
                     std::string_view indices, int width)
    : values_(graph.numbers(element[values])), width_(width) {
    graph.budget().spend(static_cast<double>(element.children.size()), "meshes");
    const std::string_view mapping = element["MappingInformationType"].text();
    if (mapping == "ByPolygonVertex") mapping_ = &Corner::index;
    if (mapping == "ByPolygon") mapping_ = &Corner::polygon;
    if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") mapping_ = &Corner::point;
    if (element["ReferenceInformationType"].text() != "Direct") indices_ = graph.numbers(element[indices]);
}

Eigen::Vector4d Attribute::at(const Corner& corner, Eigen::Vector4d fallback) const {
    const std::size_t place = mapping_ != nullptr ? corner.*mapping_ : 0;
    if (!indices_.empty() && place >= indices_.size()) return fallback;
    const auto row =
        index_below(indices_.empty() ? static_cast<double>(place) : indices_[place], values_.size() / width_);
    for (int part = 0; row && part < width_; ++part) {
        const double value = values_[*row * width_ + part];
        if (std::abs(value) < 1e18) fallback[part] = value;
    }
    return fallback;
}

}  // namespace animspec::fbx
