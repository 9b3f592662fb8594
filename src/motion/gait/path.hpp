#pragma once

#include <vector>

#include "anim/place.hpp"

namespace animspec {

/// A smooth level line through some points. It leaves toward the second and arrives from the last but one.
class SmoothPath {
public:
    /// Two or more, and none the same as the one before. If `closes`, the last is the first, and no corner.
    SmoothPath(const std::vector<Vec3>& points, const Vec3& forward, bool closes);

    double length() const { return distances_.back(); }

    /// It faces along the line.
    Place at(double distance) const;

    /// The index of the point that is nearest along the line.
    std::size_t point_near(double distance) const;

private:
    std::vector<Vec3> shifts_;
    std::vector<double> headings_;
    std::vector<double> distances_;
};

}  // namespace animspec
