// Swimming and slithering. Both lay the line of the body along a curve, which lies beside its course.
#include <algorithm>
#include <cmath>

#include "motion/gait/bending.hpp"
#include "motion/gait/stroke.hpp"

namespace animspec {
namespace {

BoneIndex furthest_bone(const Body& body, const Vec3& direction) {
    const Skeleton& skeleton = body.skeleton();
    BoneIndex best = kNoBone;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton.is_posable(bone) && body.twin(bone) == bone && bone != body.bone(Part::Root) &&
            (best == kNoBone ||
             (skeleton.rest_position(bone) - skeleton.rest_position(best)).dot(direction) > 0))
            best = bone;
    }
    return best;
}

/// From one bone to the other, through the one that carries both.
std::vector<BoneIndex> path_between(const Skeleton& skeleton, BoneIndex from, BoneIndex to) {
    const BoneIndex top = skeleton.common_ancestor(from, to);
    std::vector<BoneIndex> path;
    for (BoneIndex bone = from; bone != top; bone = skeleton.parent(bone)) path.push_back(bone);
    const auto turning = static_cast<std::ptrdiff_t>(path.size());
    for (BoneIndex bone = to; bone != top; bone = skeleton.parent(bone))
        path.insert(path.begin() + turning, bone);
    if (top != kNoBone) path.insert(path.begin() + turning, top);
    return path;
}

/// Where the course is when it has gone `distance`. A ring goes round again, and any other course goes
/// straight on.
Place place_after(const Stroke& stroke, double distance) {
    const std::vector<double>& gone = stroke.distances;
    const Place& end = stroke.course.at_frame(static_cast<int>(gone.size()) - 1);
    const Place& start = stroke.course.at_frame(0);
    const Vec3& forward = stroke.body->space.forward;
    if (distance >= 0 && distance < gone.back()) {
        const auto after = std::ranges::upper_bound(gone, distance) - gone.begin();
        return stroke.course.at(static_cast<double>(after + stroke.course.margin) -
                                (gone[after] - distance) / (gone[after] - gone[after - 1]));
    }
    if (!stroke.course.cyclic || gone.back() < 1e-3 * stroke.line.length)
        return distance < 0 ? start * Place{distance * forward}
                            : end * Place{(distance - gone.back()) * forward};
    const double laps = std::floor(distance / gone.back());
    const Place lap = end * start.inverse();
    return repeated(laps < 0 ? lap.inverse() : lap, static_cast<unsigned long long>(std::abs(laps))) *
           place_after(stroke,
                       std::clamp(distance - laps * gone.back(), 0.0, std::nextafter(gone.back(), 0.0)));
}

/// `curve` gives, for a length behind the front of the line, a point [right, ahead along the course, up].
void lay_along(const Stroke& stroke, PoseEditor& pose, int frame, const auto& curve) {
    const Body& body = *stroke.body;
    const Place to_body = stroke.course.at_frame(frame).inverse();
    const auto point = [&](double behind) {
        const Vec3 own = curve(behind);
        return (to_body * place_after(stroke, stroke.distances[frame] + own.y()))
            .apply(body.space.to_world({own.x(), 0, own.z()}));
    };
    const auto& links = stroke.line.links;
    for (const BodyLine::Link& link : links) {
        const double least = 1e-3 * stroke.line.length;
        const Vec3 way = point(std::min(link.behind, link.end_behind) - least) -
                         point(std::max(link.behind, link.end_behind) + least);
        const Quat turn =
            turn_between(horizontal(way), way) *
            turn_about(CharacterSpace::up(), signed_angle(link.heading, way, CharacterSpace::up()));
        pose.set_world_rotation(link.bone, turn * body.standing.world[link.bone].rotation);
        const auto carries_link = [&](const BodyLine::Link& other) {
            return other.bone != link.bone && body.skeleton().carries(other.bone, link.bone);
        };
        if (std::ranges::any_of(links, carries_link)) continue;
        const Vec3 height = body.skeleton().rest_position(link.bone).y() * CharacterSpace::up();
        pose.move(link.bone, body.standing_point() + point(link.behind) + height - pose.position(link.bone));
    }
}

/// A whale's flukes lie level, and it beats them up and down.
bool has_level_flukes(const Body& body, const BodyLine& line) {
    const BoneIndex last = std::ranges::max(line.links, {}, &BodyLine::Link::behind).bone;
    Eigen::AlignedBox3d box;
    for (BoneIndex bone = last; bone < body.skeleton().subtree_end(last); ++bone) {
        for (const Vec3& vertex : body.model.carried_vertices(bone))
            box.extend(body.space.to_character(vertex));
    }
    return body.legs.empty() && !box.isEmpty() && box.sizes().x() > 2 * box.sizes().z();
}

}  // namespace

BodyLine body_line(const Body& body) {
    const Skeleton& skeleton = body.skeleton();
    const Vec3& forward = body.space.forward;
    const BoneIndex head =
        body.bone(Part::Head) != kNoBone ? body.bone(Part::Head) : furthest_bone(body, forward);
    const BoneIndex last = body.tails.empty() ? furthest_bone(body, -forward) : body.tails[0].bones.back();
    if (head == kNoBone || last == kNoBone || body.usual_neutral() == NeutralKind::Standing) return {};
    std::vector<BoneIndex> path = path_between(skeleton, head, last);
    std::erase_if(
        path, [&](BoneIndex bone) { return !skeleton.is_posable(bone) || bone == body.bone(Part::Root); });
    if (path.size() < 3) return {};
    std::vector<Vec3> points;
    points.reserve(path.size() + 1);
    for (const BoneIndex bone : path) points.push_back(horizontal(skeleton.rest_position(bone)));
    points.push_back(horizontal(body.tip(last).value_or(points.back())));
    std::vector<double> behind{0};
    for (std::size_t i = 1; i < points.size(); ++i) {
        // A neck that curves back over itself does not lengthen the line.
        const Vec3 step = points[i - 1] - points[i];
        behind.push_back(behind.back() +
                         (body.legs.empty() ? step.norm() : std::max(step.dot(forward), 0.0)));
    }
    BodyLine line{.length = behind.back(), .front = (points[0] - body.standing_point()).dot(forward)};
    if (line.length < 0.3 * body.hip_height) return {};
    for (std::size_t i = 0; i < path.size(); ++i) {
        const bool leads_ahead = i > 0 && skeleton.carries(path[i], path[i - 1]);
        const bool leads_back = i + 1 == path.size() || skeleton.carries(path[i], path[i + 1]);
        const std::size_t end = leads_back ? i + 1 : i - (leads_ahead ? 1 : 0);
        const Vec3 ahead = leads_back ? points[i] - points[end] : points[end] - points[i];
        const bool is_coiled = body.legs.empty() && ahead.norm() > 0.01 * line.length;
        line.links.push_back({path[i], behind[i], behind[end], is_coiled ? ahead.normalized() : forward});
    }
    std::ranges::sort(line.links, {}, &BodyLine::Link::bone);
    line.waves_upright = has_level_flukes(body, line);
    return line;
}

void pose_swim(const Stroke& stroke, PoseEditor& pose, int frame) {
    const Body& body = *stroke.body;
    const BodyLine& line = stroke.line;
    const double phase = stroke.phases[frame];
    const double vigour = (1 + 0.25 * stroke.energy) *
                          std::lerp(0.45, 1, smoothstep(stroke.speeds[frame] / stroke.pace.usual_speed));
    lay_along(stroke, pose, frame, [&](double behind) {
        // As measured on fish: least just behind the head, and a tenth of its length at the tail.
        const double along = behind / line.length;
        const double sway = vigour * line.length * (0.02 - 0.08 * along + 0.16 * along * along) *
                            std::sin(2 * kPi * (phase - 0.95 * along));
        return line.waves_upright ? Vec3(0, line.front - behind, sway) : Vec3(sway, line.front - behind, 0);
    });
    for (std::size_t index = 0; index < body.legs.size(); ++index) {
        const double own = 2 * kPi * (phase + 0.5 * static_cast<double>((index + index / 2) % 2));
        tuck_leg(body, pose, body.legs[index], 0.5,
                 {0.28 * vigour * std::cos(own), -0.11 * vigour * std::sin(own)});
    }
}

void pose_slither(const Stroke& stroke, PoseEditor& pose, int frame) {
    // Hirose's serpenoid: the heading is a sine of the length along the track. These are the first terms of
    // its series.
    const double swing = radians(50) * (1 + 0.15 * stroke.energy);
    const double squared = swing * swing;
    const double headway = 1 - squared / 4 + squared * squared / 64;
    const double radius = stroke.stride / headway / (2 * kPi);
    lay_along(stroke, pose, frame, [&](double behind) {
        const double angle = 2 * kPi * stroke.phases[frame] - behind / radius;
        return Vec3(radius * swing * (1 - squared / 8) * std::sin(angle),
                    stroke.line.front - headway * behind - radius * squared / 8 * std::sin(2 * angle), 0);
    });
    for (const Leg& leg : stroke.body->legs) tuck_leg(*stroke.body, pose, leg, 1);
}

}  // namespace animspec
