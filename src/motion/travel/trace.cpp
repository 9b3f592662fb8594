#include "motion/travel/trace.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "body/ground.hpp"

namespace animspec {
namespace {

// Less than these is sway, or a change of stance. For hips at 0.95 m.
constexpr double kShortestTravel = 0.1;
constexpr double kWidestSway = 0.12;
constexpr double kWidestSwing = radians(20);
/// No stance takes the hips this far, so the clip travels even if it comes back.
constexpr double kFarTravel = 1;
constexpr double kFarTurn = radians(70);
/// Below this, in metres or radians, two poses or places differ only by rounding.
constexpr double kNoTravel = 1e-3;

/// A bone's offset from rest, and its heading.
std::vector<Place> path_of(const Body& body, BoneIndex bone, const Clip& clip,
                           const std::vector<Moment>& moments) {
    std::vector<Place> path;
    path.reserve(moments.size());
    PoseView pose(body.skeleton(), clip);
    double heading = 0;
    for (const Moment moment : moments) {
        pose.go_to(moment);
        // The line of the hips keeps its heading through a somersault, as the way that they face does not.
        const Vec3 right = horizontal(turn_from_rest(pose, bone) * body.space.right());
        if (right.norm() > 0.3)
            heading += wrap_angle(signed_angle(body.space.right(), right, CharacterSpace::up()) - heading);
        path.push_back({pose.position(bone) - body.skeleton().rest_position(bone), heading});
    }
    return path;
}

/// The furthest that a path gets from its start, on the level and in heading.
struct Excursion {
    double furthest = 0;
    double swing = 0;

    explicit Excursion(const std::vector<Place>& path) {
        for (const Place& place : path) {
            furthest = std::max(furthest, horizontal(place.shift - path.front().shift).norm());
            swing = std::max(swing, std::abs(place.heading - path.front().heading));
        }
    }
};

std::vector<Place> without_sway(std::vector<Place> path, double scale) {
    const Place first = path.front();
    const Vec3 net = horizontal(path.back().shift - first.shift);
    const double net_turn = path.back().heading - first.heading;
    const Vec3 along = direction_or(net, Vec3::Zero());
    const Excursion excursion(path);
    const bool is_straight = std::all_of(path.begin(), path.end(), [&](const Place& place) {
        return across(horizontal(place.shift - first.shift), along).norm() < kWidestSway * scale;
    });
    const Vec3 start = horizontal(first.shift);
    const Vec3 stance = start.norm() < 2 * kWidestSway * scale ? start : Vec3::Zero();
    for (std::size_t i = 0; i < path.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(path.size() - 1);
        Vec3 moved = horizontal(path[i].shift - first.shift);
        if (is_straight)
            moved =
                excursion.furthest < kWidestSway * scale ? Vec3(share * net) : Vec3(moved.dot(along) * along);
        path[i].heading = excursion.swing < kWidestSwing ? share * net_turn : path[i].heading - first.heading;
        path[i].shift = start + moved - path[i].turn() * stance;
    }
    return path;
}

/// The part of the centre's net move that the feet share. Sitting down or twisting round leaves them behind.
Place shared_with_feet(const Body& body, const Place& net, const PoseView& first, const PoseView& last) {
    if (body.legs.empty()) return net;
    Vec3 shift = Vec3::Zero();
    double lag = 0;
    const auto count = static_cast<double>(body.legs.size());
    for (const Leg& leg : body.legs) {
        shift += (leg.tip(last) - leg.tip(first)) / count;
        const Quat turn = last.world(leg.tip_bone).rotation * first.world(leg.tip_bone).rotation.conjugate();
        lag += wrap_angle(heading_of(turn) - net.heading) / count;
    }
    const auto least = [](double own, double feet) {
        return std::clamp(feet, std::min(own, 0.0), std::max(own, 0.0));
    };
    return {shared_part({net.shift, shift}) + least(net.shift.y(), shift.y()) * CharacterSpace::up(),
            least(net.heading, net.heading + lag)};
}

/// The largest angle between two poses, wherever each stands and faces.
double unlikeness(const Body& body, const Pose& first, const Pose& last) {
    double largest = 0;
    for (BoneIndex bone = body.centre() + 1; bone < body.skeleton().subtree_end(body.centre()); ++bone)
        largest = std::max(largest, angle_between(first[bone].rotation, last[bone].rotation));
    return largest;
}

/// Travel that has to be read from the body's centre. Empty if there is none.
std::vector<Place> travel_of_centre(const Body& body, std::vector<Place> path, bool loops, const Pose& first,
                                    const Pose& last) {
    const double scale = body.scale();
    const Place start = path.front();
    const Place net{path.back().shift - start.shift, path.back().heading - start.heading};
    const Place shared = shared_with_feet(body, net, {body.skeleton(), first}, {body.skeleton(), last});
    const double unlike = unlikeness(body, first, last);
    const Excursion excursion(path);
    // A clip that ends higher in another pose has leapt, and the next clip starts from that height by itself.
    // Likewise one that ends a little turned has taken a stance.
    const bool ends_alike = unlike < kWidestSwing;
    const bool climbs = std::abs(shared.shift.y()) > (ends_alike ? kShortestTravel : kFarTravel) * scale;
    const bool turns = std::abs(shared.heading) > (ends_alike ? kWidestSwing : kFarTurn);
    const bool walks =
        horizontal(shared.shift).norm() > kShortestTravel * scale || excursion.furthest > kFarTravel * scale;
    if (!climbs && !turns && !walks) return {};

    // Only in a clip that ends in its first pose is a slight turn surely meant, or in a loop a slight rise.
    const bool recurs = unlike < kNoTravel;
    if (!turns && !recurs && excursion.swing < kPi / 2) {
        for (Place& place : path) place.heading = start.heading;
    }
    std::vector<Place> places = without_sway(path, scale);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(places.size() - 1);
        if (recurs && loops) places[i].shift.y() = share * net.shift.y();
        if (climbs) places[i].shift.y() = path[i].shift.y() - start.shift.y();
    }
    return places;
}

/// A root on the ground, under a pelvis, is there to carry travel, so whatever it does is that.
bool is_meant_for_travel(const Body& body) {
    return body.pelvis != kNoBone &&
           body.skeleton().rest_position(body.root).y() - body.ground < body.hip_height / 4;
}

/// Animators also turn a root to take a stance, but then the clip ends in another pose.
bool goes_anywhere(const std::vector<Place>& path, double scale, bool ends_alike) {
    return (path.back().shift - path.front().shift).norm() > kNoTravel * scale ||
           std::abs(path.back().heading - path.front().heading) > (ends_alike ? kNoTravel : kFarTurn) ||
           Excursion(path).furthest > kShortestTravel * scale;
}

bool may_move(const Skeleton& skeleton, const Clip& clip, BoneIndex bone) {
    for (; bone != kNoBone; bone = skeleton.parent(bone)) {
        if (clip.may_vary(bone, Channel::Translation) || clip.may_vary(bone, Channel::Rotation)) return true;
    }
    return false;
}

}  // namespace

Trajectory trace(const Body& body, const Clip& clip) {
    return trace(body, clip, clip.pose({0}), clip.pose({clip.last_frame()}));
}

Trajectory trace(const Body& body, const Clip& centre, const Pose& first, const Pose& last) {
    if (!may_move(body.skeleton(), centre, body.centre())) return {};
    const std::vector<Moment> frames = centre.frames();
    std::vector<Place> path = path_of(body, body.centre(), centre, frames);
    BoneIndex carrier = body.centre();
    if (may_move(body.skeleton(), centre, body.root)) {
        std::vector<Place> root = path_of(body, body.root, centre, frames);
        if (goes_anywhere(root, body.scale(), unlikeness(body, first, last) < kWidestSwing))
            carrier = body.root;
        const Vec3 left_behind =
            path.back().shift - path.front().shift - (root.back().shift - root.front().shift);
        if (carrier == body.root && is_meant_for_travel(body) &&
            horizontal(left_behind).norm() < kFarTravel * body.scale()) {
            const Vec3 arm = horizontal(body.skeleton().rest_position(body.root)) - body.standing_point();
            for (Place& place : root) place.shift += arm - place.turn() * arm;
            return {std::move(root), carrier};
        }
    }
    path = travel_of_centre(body, std::move(path), centre.loop, first, last);
    if (path.empty()) return {};
    return {std::move(path), carrier};
}

std::vector<Place> path_without_sway(const Body& body, const Clip& clip, const std::vector<Moment>& moments) {
    return without_sway(path_of(body, body.centre(), clip, moments), body.scale());
}

void move_rigidly(const Body& body, BoneIndex carrier, const Place& place, PoseEditor& pose) {
    if (carrier == kNoBone) return;
    const Vec3 pivot = body.standing_point();
    const Vec3 from = pose.position(carrier) - pivot;
    if (place.heading != 0) pose.turn(carrier, place.turn());
    pose.move(carrier, place.apply(from) - from);
}

Pose moved_rigidly(const Body& body, BoneIndex carrier, const Place& place, Pose pose) {
    if (carrier == kNoBone) return pose;
    PoseEditor editor(body.skeleton(), pose);
    move_rigidly(body, carrier, place, editor);
    return pose;
}

}  // namespace animspec
