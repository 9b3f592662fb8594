// A convex shape that is quick to fit and to ask: the space between pairs of parallel planes.
#pragma once

#include <span>
#include <vector>

#include "anim/math.hpp"

namespace animspec {

class Hull {
public:
    /// Encloses the points, of which there must be some. Its planes suit their proportions, so it is as close
    /// round a sword as round a head. `usual_axes` are tried beside the points' own.
    Hull(std::span<const Vec3> points, const Mat3& usual_axes);

    /// A box round it. Its axes are the columns, longest first.
    const Vec3& centre() const { return centre_; }
    const Mat3& axes() const { return axes_; }
    const Vec3& half_size() const { return half_size_; }

    /// How far inside a point is. Outside it is negative, and no more than the distance.
    double depth(const Vec3& point) const;

    /// No less than `depth`, and quicker.
    double depth_in_box(const Vec3& point) const {
        return (half_size_ - (axes_.transpose() * (point - centre_)).cwiseAbs()).minCoeff();
    }

    /// The outward normal of the plane that `depth` measures to.
    Vec3 way_out(const Vec3& point) const;

    /// The furthest point toward a direction of the ellipsoid in its box, which rolls smoothly as it turns.
    Vec3 furthest_toward(const Vec3& direction) const {
        const Vec3 scaled = half_size_.cwiseProduct(axes_.transpose() * direction);
        return centre_ + axes_ * half_size_.cwiseProduct(direction_or(scaled, Vec3::Zero()));
    }

    /// How far along a unit direction a line from `point` leaves it. Negative if the line misses it.
    double exit_along(const Vec3& point, const Vec3& direction) const;

    /// Its surface: the corners of each face, anticlockwise from outside. This is slow.
    std::vector<std::vector<Vec3>> faces() const;

private:
    static constexpr int kPairs = 52;
    using Row = Eigen::Array<float, kPairs, 1>;

    Row along_normals(const Vec3& vector) const {
        const Eigen::Vector3f v = vector.cast<float>();
        return normals_[0] * v.x() + normals_[1] * v.y() + normals_[2] * v.z();
    }

    Vec3 centre_;
    Mat3 axes_;
    Vec3 half_size_;
    std::array<Row, 3> normals_;
    Row middles_;  ///< From the centre.
    Row half_widths_;
};

}  // namespace animspec
