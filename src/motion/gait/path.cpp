#include "motion/gait/path.hpp"

#include <algorithm>
#include <cmath>

#include "solve/series.hpp"

namespace animspec {
namespace {

constexpr int kPiecesBetweenPoints = 96;

struct Tangent {
    Vec3 direction;
    double longest = 0;  ///< A long leg beside a short one keeps near its line until the corner.
};

Tangent tangent_at(const std::vector<Vec3>& points, std::size_t index, bool closes) {
    const std::size_t last = points.size() - 1;
    const auto leg = [&points](std::size_t from) -> Vec3 { return points[from + 1] - points[from]; };
    const std::size_t before_first = closes ? last - 1 : 0;
    const std::size_t after_last = closes ? 0 : last - 1;
    const Vec3 in = leg(index > 0 ? index - 1 : before_first);
    const Vec3 out = leg(index < last ? index : after_last);
    return {direction_or(in.normalized() + out.normalized(), Vec3::UnitY().cross(in).normalized()),
            2 * std::min(in.norm(), out.norm())};
}

}  // namespace

SmoothPath::SmoothPath(const std::vector<Vec3>& points, const Vec3& forward, bool closes) {
    double heading = 0;
    for (std::size_t index = 0; index + 1 < points.size(); ++index) {
        const Vec3 chord = points[index + 1] - points[index];
        const auto rate_at = [&](std::size_t end) -> Vec3 {
            const Tangent tangent = tangent_at(points, end, closes);
            // At this length, points on a circle give that circle.
            const double round =
                chord.norm() / std::pow(std::cos(angle_between(chord, tangent.direction) / 2), 2);
            return tangent.direction * std::min(round, tangent.longest);
        };
        const Vec3 leaving = rate_at(index);
        const Vec3 arriving = rate_at(index + 1);
        for (int piece = index == 0 ? 0 : 1; piece <= kPiecesBetweenPoints; ++piece) {
            const double t = static_cast<double>(piece) / kPiecesBetweenPoints;
            const Vec3 shift =
                points[index] + smoothstep(t) * chord + t * (1 - t) * ((1 - t) * leaving - t * arriving);
            const Vec3 along =
                6 * t * (1 - t) * chord + (1 - t) * (1 - 3 * t) * leaving + t * (3 * t - 2) * arriving;
            heading += wrap_angle(signed_angle(forward, along, Vec3::UnitY()) - heading);
            distances_.push_back(shifts_.empty() ? 0 : distances_.back() + (shift - shifts_.back()).norm());
            shifts_.push_back(shift);
            headings_.push_back(heading);
        }
    }
}

Place SmoothPath::at(double distance) const {
    const double piece = place_of_value(distances_, distance);
    return {value_between(shifts_, piece), value_between(headings_, piece)};
}

std::size_t SmoothPath::point_near(double distance) const {
    return std::lround(place_of_value(distances_, distance) / kPiecesBetweenPoints);
}

}  // namespace animspec
