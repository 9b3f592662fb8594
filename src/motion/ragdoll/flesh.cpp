// Gives each segment its shape and mass, from the body's volumes.
#include <algorithm>
#include <cmath>

#include "motion/ragdoll/ragdoll.hpp"

namespace animspec::ragdoll {
namespace {

/// The few corners that come within `slack` of all of them in every direction. Each costs time at each step.
std::vector<Vec3> telling_corners(const Hull& hull, double slack) {
    constexpr int kDirections = 96;
    constexpr double kGoldenAngle = 2.399963229728653;
    std::vector<Vec3> all;
    for (const std::vector<Vec3>& face : hull.faces()) all.insert(all.end(), face.begin(), face.end());
    if (all.empty()) return {hull.centre()};
    std::vector<Vec3> kept;
    for (int i = 0; i < kDirections; ++i) {
        const double height = 1 - (2 * i + 1.0) / kDirections;
        const double radius = std::sqrt(1 - height * height);
        const Vec3 way(radius * std::cos(i * kGoldenAngle), height, radius * std::sin(i * kGoldenAngle));
        const Vec3& furthest =
            *std::ranges::max_element(all, {}, [&way](const Vec3& corner) { return corner.dot(way); });
        if (std::ranges::none_of(kept,
                                 [&](const Vec3& corner) { return (furthest - corner).dot(way) < slack; }))
            kept.push_back(furthest);
    }
    return kept;
}

Piece piece_of(const Body& body, const Volume& part) {
    const Skeleton& skeleton = body.skeleton();
    const Hull& hull = part.hull;
    const double rounding = kRigidRounding * simulated_scale(body);
    const Vec3 shrink = (1 - rounding / hull.half_size().array().max(rounding)).matrix();
    Piece piece{spot_at_rest(skeleton, part.bone, hull.centre()), part.mass};
    for (const Vec3& corner : telling_corners(hull, 0.6 * rounding)) {
        const Vec3 own = hull.axes().transpose() * (corner - hull.centre());
        piece.corners.push_back(
            spot_at_rest(skeleton, part.bone, hull.centre() + hull.axes() * shrink.cwiseProduct(own)));
    }
    for (const Probe& probe : part.probes) {
        if (probe.bone != part.bone) piece.corners.push_back(spot_at_rest(skeleton, probe.bone, probe.at));
    }
    return piece;
}

/// Hair, and a cape that is worn over the trunk's own flesh, keep their pose and would prop the body up.
bool gives_way(const Skeleton& skeleton, const Volume& part, const Segment& segment) {
    if (part.region == Region::Other) return part.bone != segment.bone;
    const auto is_flesh = [&skeleton](const Piece& piece) { return skeleton[piece.centre.bone].is_joint; };
    return part.region == Region::Trunk && !skeleton[part.bone].is_joint &&
           std::ranges::any_of(segment.pieces, is_flesh);
}

/// A hull is fitted to a sample, and a sole is exact. It is also what `ground-penetration` measures.
void add_sole(const Body& body, const Leg& leg, Segment& segment) {
    const Skeleton& skeleton = body.skeleton();
    const Vec3 lift = kRigidRounding * simulated_scale(body) * CharacterSpace::up();
    const auto [heel, ball, toe_tip] = sole_points(body, leg).points;
    const bool has_toe = leg.toe != kNoBone && skeleton.carries(segment.bone, leg.toe);
    std::vector<Spot>& corners = segment.pieces.front().corners;
    corners.push_back(spot_at_rest(skeleton, segment.bone, heel + lift));
    corners.push_back(spot_at_rest(skeleton, segment.bone, ball + lift));
    corners.push_back(spot_at_rest(skeleton, has_toe ? leg.toe : segment.bone, toe_tip + lift));
}

/// A part that is posed a little into the ground is evidently no thicker than that.
void press_flat(const Program& program, const PoseView& start, Spot& corner) {
    constexpr double kMostGive = 0.03;
    const double scale = simulated_scale(*program.body);
    const Vec3 point = corner.in(start);
    const double depth = program.ground.height_at(point) + kRigidRounding * scale - point.y();
    if (depth > 0)
        corner.local = start.world(corner.bone)
                           .point_to_local(point + std::min(depth, kMostGive * scale) * CharacterSpace::up());
}

}  // namespace

double simulated_scale(const Body& body) {
    // By its hips alone, a figure with short legs and a great head would be a giant, and topple as slowly.
    constexpr double kHighestCentreOfMass = 1.1;
    double mass = 0;
    double moment = 0;
    for (const Volume& part : body.volumes().parts) {
        mass += part.mass;
        moment += part.mass * (part.hull.centre().y() - body.ground);
    }
    return std::max(body.scale(), mass > 0 ? moment / mass / kHighestCentreOfMass : 0);
}

void add_flesh(const Program& program, const PoseView& start, std::vector<Segment>& segments) {
    const Body& body = *program.body;
    const Skeleton& skeleton = body.skeleton();
    const double least_mass = 0.01 * std::pow(simulated_scale(body), 3);
    for (const Volume& part : body.volumes().parts) {
        Segment& segment = segments[segment_carrying(skeleton, segments, part.bone, 0)];
        if (gives_way(skeleton, part, segment)) continue;
        segment.pieces.push_back(piece_of(body, part));
        segment.pieces.back().mass = std::max(part.mass, least_mass);
    }
    for (Segment& segment : segments) {
        const Spot joint{segment.bone};
        if (segment.pieces.empty()) segment.pieces.push_back({segment.end, least_mass, {joint, segment.end}});
    }
    for (const Leg& leg : body.legs) {
        const int foot = segment_carrying(skeleton, segments, leg.end != kNoBone ? leg.end : leg.tip_bone, 0);
        if (foot > 0) add_sole(body, leg, segments[foot]);
    }
    for (Segment& segment : segments) {
        for (Piece& piece : segment.pieces) {
            for (Spot& corner : piece.corners) press_flat(program, start, corner);
        }
    }
}

}  // namespace animspec::ragdoll
