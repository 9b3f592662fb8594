#include "body/support.hpp"

#include <algorithm>
#include <limits>

#include "anim/world_turn.hpp"

namespace animspec {
namespace {

/// For hips at 0.95 m. Knees and seats are seldom posed exactly on the ground.
constexpr double kNearTheGround = 0.07;

}  // namespace

double top_heaviness(const Body& body) {
    const Vec3 centre =
        centre_of_mass(body.volumes(), {body.skeleton(), body.neutral(body.usual_neutral()).pose});
    return std::max((centre.y() - body.ground) / (1.05 * body.hip_height), 1.0);
}

bool Support::is_down(const SolePoints& sole) const {
    return ground_.clearance(sole) < kNearTheGround * body_.scale();
}

void Support::add_feet(const PoseView& pose) {
    for (const Leg& leg : body_.legs) {
        const SolePoints sole = sole_points(body_, leg, pose);
        if (!is_down(sole)) continue;
        const Vec3 side = turn_from_rest(pose, leg.end) * (leg.sole.half_width * body_.space.right());
        for (const Vec3& point : {sole.points.front(), sole.points.back()}) {
            add(point - side);
            add(point + side);
        }
    }
}

void Support::add_flesh(const PoseView& pose) {
    for (const Volume& part : body_.volumes().parts) {
        const Placement placement = placement_of(pose, part.bone);
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 way((corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5);
            // A rounded part does not fill the corners of its box.
            const Vec3 point =
                placement *
                Vec3(part.hull.centre() + part.hull.axes() * (1.7 * way).cwiseProduct(part.hull.half_size()));
            if (point.y() - ground_.height_at(point) < kNearTheGround * body_.scale()) add(point);
        }
    }
}

Vec3 Support::overhang(const Vec3& point) const {
    const Vec3 from = horizontal(point);
    Vec3 shortest = Vec3::Constant(std::numeric_limits<float>::max());
    for (std::size_t i = 0; i < points_.size(); ++i) {
        for (std::size_t k = 0; k <= i; ++k) {
            const Vec3 edge = points_[k] - points_[i];
            const double along = (from - points_[i]).dot(edge) / (edge.squaredNorm() + 1e-18);
            const Vec3 line = from - points_[i] - std::clamp(along, 0.0, 1.0) * edge;
            if (line.squaredNorm() < shortest.squaredNorm()) shortest = line;
        }
    }
    const auto is_beyond = [&](const Vec3& own) { return (own - from).dot(shortest) >= 0; };
    return empty() || std::ranges::any_of(points_, is_beyond) ? Vec3::Zero() : shortest;
}

}  // namespace animspec
