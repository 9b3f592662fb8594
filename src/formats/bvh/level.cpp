#include "formats/bvh/level.hpp"

#include <algorithm>

namespace animspec::bvh {
namespace {

/// Over a take, the weight is above the feet. One that is well lifted bears none.
Vec3 up_by_balance(const Figure& figure, const Samples& samples) {
    Vec3 sum = Vec3::Zero();
    for (const WorldPose& world : samples.world) {
        const Vec3 weight = 0.75 * world[figure.pelvis].position + 0.25 * world[figure.chest].position;
        const Vec3 left = figure.legs[0].tip(world);
        const Vec3 right = figure.legs[1].tip(world);
        const double on_right =
            smoothstep(0.5 + (left - right).y() / (0.6 * figure.leg_length(world) + 1e-9));
        sum += weight - (left + on_right * (right - left));
    }
    return direction_or(sum, Vec3::UnitY());
}

/// The lower ankle of each sample after `turn`, in lengths of a leg.
std::vector<Vec3> footholds(const Figure& figure, const Samples& samples, const Quat& turn) {
    const double leg = figure.leg_length(samples.world.front());
    std::vector<Vec3> points;
    for (const WorldPose& world : samples.world) {
        const Vec3 left = turn * figure.legs[0].tip(world);
        const Vec3 right = turn * figure.legs[1].tip(world);
        points.emplace_back((left.y() < right.y() ? left : right) / std::max(leg, 1e-9));
    }
    return points;
}

/// Of the plane that fits best. It is level along any direction in which the points hardly spread.
Vec3 floor_normal(const std::vector<Vec3>& points) {
    const auto count = static_cast<double>(points.size());
    Vec3 mean = Vec3::Zero();
    for (const Vec3& point : points) mean += point / count;
    Eigen::Matrix2d spread = 0.02 * count * Eigen::Matrix2d::Identity();
    Eigen::Vector2d rise = Eigen::Vector2d::Zero();
    for (const Vec3& point : points) {
        const Eigen::Vector2d place(point.x() - mean.x(), point.z() - mean.z());
        spread += place * place.transpose();
        rise += place * (point.y() - mean.y());
    }
    const Eigen::Vector2d slope = spread.inverse() * rise;
    return {-slope.x(), 1, -slope.y()};
}

/// Among the lower half, since the others may be in the air.
double height_range(std::vector<Vec3> points) {
    std::sort(points.begin(), points.end(), [](const Vec3& a, const Vec3& b) { return a.y() < b.y(); });
    return points[points.size() / 2].y() - points[points.size() / 20].y();
}

}  // namespace

Quat find_levelling(const Capture& capture, const Figure& figure) {
    constexpr double kUsualLean = radians(5);
    const Samples samples(capture);
    const Quat by_balance = turn_between(up_by_balance(figure, samples), Vec3::UnitY());
    const Vec3 normal = floor_normal(footholds(figure, samples, by_balance));
    Quat turn = turn_between(normal, Vec3::UnitY()) * by_balance;
    const double tilt = angle_between(turn, Quat::Identity());
    const bool tilt_alike =
        tilt > kUsualLean && tilt < radians(45) && angle_between(normal, Vec3::UnitY()) < tilt / 2;
    const double before = height_range(footholds(figure, samples, Quat::Identity()));
    const double after = height_range(footholds(figure, samples, turn));
    return tilt_alike && after < before / 2 && before - after > 0.02 ? turn : Quat::Identity();
}

}  // namespace animspec::bvh
