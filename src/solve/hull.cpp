#include "solve/hull.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>

namespace animspec {
namespace {

Mat3 principal_axes(std::span<const Vec3> points) {
    Vec3 mean = Vec3::Zero();
    for (const Vec3& point : points) mean += point / static_cast<double>(points.size());
    Mat3 spread = Mat3::Zero();
    for (const Vec3& point : points) spread += (point - mean) * (point - mean).transpose();
    return Eigen::SelfAdjointEigenSolver<Mat3>().computeDirect(spread).eigenvectors();
}

Eigen::AlignedBox3d box_along(const Mat3& axes, std::span<const Vec3> points) {
    Eigen::AlignedBox3d box;
    for (const Vec3& point : points) box.extend(Vec3(axes.transpose() * point));
    return box;
}

/// One of each opposite pair of the points on a cube of 5 by 5 by 5.
std::vector<Vec3> lattice_directions() {
    std::vector<Vec3> directions;
    for (int code = 63; code < 125; ++code) {
        const Eigen::Vector3i point(code / 25 - 2, code / 5 % 5 - 2, code % 5 - 2);
        if (point.cwiseAbs().maxCoeff() == 2) directions.emplace_back(point.cast<double>());
    }
    return directions;
}

}  // namespace

Hull::Hull(std::span<const Vec3> points, const Mat3& usual_axes) {
    const Mat3 own_axes = principal_axes(points);
    const Eigen::AlignedBox3d usual = box_along(usual_axes, points);
    const Eigen::AlignedBox3d own = box_along(own_axes, points);
    const bool takes_own = own_axes.isUnitary(1e-6) && own.volume() < 0.85 * usual.volume();
    const Mat3& axes = takes_own ? own_axes : usual_axes;
    const Vec3 half = (takes_own ? own : usual).sizes() / 2;
    centre_ = axes * (takes_own ? own : usual).center();
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, std::greater(), [&half](int axis) { return half[axis]; });
    for (int i = 0; i < 3; ++i) {
        axes_.col(i) = axes.col(order[i]);
        half_size_[i] = half[order[i]];
    }
    static const std::vector<Vec3> directions = lattice_directions();
    const Vec3 proportions = half_size_.cwiseMax(0.05 * half_size_[0] + 1e-12);
    for (int pair = 0; pair < kPairs; ++pair) {
        const Vec3 normal =
            (axes_ * directions[pair % directions.size()].cwiseQuotient(proportions)).normalized();
        for (int i = 0; i < 3; ++i) normals_[i][pair] = static_cast<float>(normal[i]);
    }
    Row low = along_normals(points[0] - centre_);
    Row high = low;
    for (const Vec3& point : points) {
        const Row along = along_normals(point - centre_);
        low = low.min(along);
        high = high.max(along);
    }
    middles_ = (high + low) / 2;
    half_widths_ = (high - low) / 2;
}

double Hull::depth(const Vec3& point) const {
    return (half_widths_ - (along_normals(point - centre_) - middles_).abs()).minCoeff();
}

Vec3 Hull::way_out(const Vec3& point) const {
    const Row from_middle = along_normals(point - centre_) - middles_;
    const Row depths = half_widths_ - from_middle.abs();
    int pair = 0;
    depths.minCoeff(&pair);
    return std::copysign(1.0, from_middle[pair]) *
           Vec3(normals_[0][pair], normals_[1][pair], normals_[2][pair]);
}

double Hull::exit_along(const Vec3& point, const Vec3& direction) const {
    const Row rate = along_normals(direction);
    const Row toward_exit = (along_normals(point - centre_) - middles_) * rate.sign();
    const double exit = ((half_widths_ - toward_exit) / rate.abs().max(1e-9F)).minCoeff();
    return depth(point + exit * direction) > -1e-4 * half_size_[0] ? exit : -1;
}

}  // namespace animspec
