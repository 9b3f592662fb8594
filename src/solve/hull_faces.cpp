// Each face of a hull is what the other planes leave of its own.
#include <algorithm>

#include "solve/hull.hpp"

namespace animspec {
namespace {

struct HullPlane {
    Vec3 normal;
    double offset = 0;
};

void cut_by(const HullPlane& plane, double slack, std::vector<Vec3>& polygon, std::vector<Vec3>& spare) {
    spare.clear();
    const auto height = [&](const Vec3& point) { return point.dot(plane.normal) - plane.offset - slack; };
    const Vec3* from = &polygon.back();
    double before = height(*from);
    for (const Vec3& to : polygon) {
        const double now = height(to);
        if ((before > 0) != (now > 0)) spare.emplace_back(*from + before / (before - now) * (to - *from));
        if (now <= 0) spare.push_back(to);
        from = &to;
        before = now;
    }
    polygon.swap(spare);
}

double doubled_area_of(const std::vector<Vec3>& polygon) {
    Vec3 sum = Vec3::Zero();
    for (std::size_t i = 2; i < polygon.size(); ++i)
        sum += (polygon[i - 1] - polygon[0]).cross(polygon[i] - polygon[0]);
    return sum.norm();
}

}  // namespace

std::vector<std::vector<Vec3>> Hull::faces() const {
    std::vector<HullPlane> planes;
    for (int pair = 0; pair < kPairs; ++pair) {
        const Vec3 normal(normals_[0][pair], normals_[1][pair], normals_[2][pair]);
        const auto is_same = [&normal](const HullPlane& plane) { return plane.normal == normal; };
        if (std::ranges::any_of(planes, is_same)) continue;
        planes.push_back({normal, half_widths_[pair] + middles_[pair]});
        planes.push_back({-normal, half_widths_[pair] - middles_[pair]});
    }
    const double size = half_size_.norm();
    std::vector<std::vector<Vec3>> faces;
    std::vector<Vec3> spare;
    for (const HullPlane& plane : planes) {
        const Vec3 middle = plane.offset * plane.normal;
        const Vec3 one = 2 * size * any_perpendicular(plane.normal);
        const Vec3 other = plane.normal.cross(one);
        std::vector<Vec3> polygon{middle + one, middle + other, middle - one, middle - other};
        for (std::size_t i = 0; i < planes.size() && !polygon.empty(); ++i)
            cut_by(planes[i], 1e-6 * size, polygon, spare);
        // A plane that only touches an edge or a corner leaves a sliver.
        if (!(doubled_area_of(polygon) > 1e-4 * size * half_size_[1])) continue;
        for (Vec3& corner : polygon) corner += centre_;
        faces.push_back(std::move(polygon));
    }
    return faces;
}

}  // namespace animspec
