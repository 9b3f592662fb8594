#include "formats/fbx/mesh/polygon.hpp"

#include <algorithm>
#include <numeric>

namespace animspec::fbx {
namespace {

/// Clipping ears takes time with the square of the corners, so a larger polygon becomes a fan.
constexpr std::size_t kMostCornersToClip = 1000;

/// What is left of a polygon as its ears are clipped.
struct Outline {
    std::span<const Vec3> corners;
    Vec3 normal = Vec3::Zero();
    std::vector<std::size_t> left;

    std::array<std::size_t, 3> triangle_at(std::size_t tip) const {
        return {left[(tip + left.size() - 1) % left.size()], left[tip], left[(tip + 1) % left.size()]};
    }

    double turn(std::size_t a, std::size_t b, std::size_t c) const {
        return (corners[b] - corners[a]).cross(corners[c] - corners[b]).dot(normal);
    }

    bool is_ear(std::size_t tip) const {
        const std::array<std::size_t, 3> ear = triangle_at(tip);
        const auto is_inside = [&](std::size_t other) {
            for (std::size_t side = 0; side < 3; ++side) {
                if (corners[other] == corners[ear[side]] || turn(ear[side], ear[(side + 1) % 3], other) < 0)
                    return false;
            }
            return true;
        };
        return turn(ear[0], ear[1], ear[2]) > 0 && std::none_of(left.begin(), left.end(), is_inside);
    }
};

}  // namespace

std::vector<std::size_t> triangulate(std::span<const Vec3> corners, Budget& budget) {
    Outline outline{corners, Vec3::Zero(), std::vector<std::size_t>(corners.size())};
    std::vector<std::size_t>& left = outline.left;
    std::iota(left.begin(), left.end(), 0);
    for (std::size_t i = 2; i < corners.size(); ++i)
        outline.normal += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);

    std::vector<std::size_t> triangles;
    for (std::size_t tip = 1, misses = 0;
         left.size() > 3 && left.size() <= kMostCornersToClip && misses < left.size();) {
        budget.spend(static_cast<double>(left.size()), "polygons");
        if (outline.is_ear(tip)) {
            for (const std::size_t corner : outline.triangle_at(tip)) triangles.push_back(corner);
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
            misses = 0;
        } else {
            ++tip;
            ++misses;
        }
        tip %= left.size();
    }
    for (std::size_t i = 2; i < left.size(); ++i)
        triangles.insert(triangles.end(), {left[0], left[i - 1], left[i]});
    return triangles;
}

}  // namespace animspec::fbx
