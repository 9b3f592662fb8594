#include "export/reduce/bound.hpp"

#include <algorithm>
#include <cmath>

#include "anim/error.hpp"

namespace animspec::reduction {
namespace {

/// At least the most that `linear` lengthens a vector, and exactly that for an even scale.
float largest_stretch(const Linear& linear) {
    const auto& [x, y, z] = linear;
    return std::sqrt(std::max({dot(x, x), dot(y, y), dot(z, z)}) + std::abs(dot(x, y)) + std::abs(dot(y, z)) +
                     std::abs(dot(z, x)));
}

/// The same for the difference of two transforms, and nearly exact when that is a small turn.
float largest_stray(const Linear& stray) {
    const auto& [x, y, z] = stray;
    const Vector below{y[2], z[0], x[1], 0};
    const Vector above{z[1], x[2], y[0], 0};
    const Vector diagonal{x[0], y[1], z[2], 0};
    return length(below - above) / 2 +
           std::sqrt(dot(diagonal, diagonal) + dot(below + above, below + above) / 2);
}

}  // namespace

Hull enclose(std::span<const PlacedHull> parts) {
    Hull all;
    float length_squared = 0;
    for (const auto& [offset, hull] : parts) {
        const Vector tip = offset + hull.tip;
        const float to_joint = dot(offset, offset);
        const float to_tip = dot(tip, tip);
        const float farther = std::max(to_joint, to_tip);
        if (farther > length_squared) {
            length_squared = farther;
            all.tip = to_tip > to_joint ? tip : offset;
        }
        all.reach =
            std::max(all.reach, std::min(std::sqrt(to_joint) + hull.reach, std::sqrt(farther) + hull.girth));
    }
    // No point is farther than the tip, so none lies beyond the capsule's end.
    const auto off_axis_squared = [&](Vector point) {
        const float along = dot(point, all.tip);
        if (along > 0) point -= along / length_squared * all.tip;
        return dot(point, point);
    };
    for (const auto& [offset, hull] : parts) {
        const float off_axis =
            std::sqrt(std::max(off_axis_squared(offset), off_axis_squared(offset + hull.tip)));
        all.girth = std::max(all.girth, off_axis + hull.girth);
    }
    return all;
}

Hull transformed(const Linear& linear, const Hull& hull) {
    if (hull.reach == 0) return hull;
    const float stretch = largest_stretch(linear);
    return {linear * hull.tip, stretch * hull.girth, stretch * hull.reach};
}

bool Drift::is_within(const Hull& hull, double limit) const {
    const double per_metre = largest_stray(stray);
    const float at_joint = length(shift);
    if (at_joint + per_metre * (hull.reach + kSkinDistanceM) <= limit) return true;
    const double on_axis = std::max(at_joint, length(shift + stray * hull.tip));
    return on_axis + per_metre * (hull.girth + kSkinDistanceM) <= limit;
}

}  // namespace animspec::reduction
