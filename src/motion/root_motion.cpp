#include <algorithm>
#include <cmath>

#include "motion/stages.hpp"

namespace animspec {
namespace {

// Below these, the hips only sway, and the root does not follow them. For hips at 0.95 m.
constexpr double kWidestSway = 0.12;
constexpr double kWidestSwing = radians(20);

/// Where the character as a whole is at one moment.
struct Whereabouts {
    Vec3 travel;
    double heading = 0;
};

std::vector<Whereabouts> path_of_body(const Program& program, const Clip& clip,
                                      const std::vector<Moment>& moments) {
    const BoneIndex body = program.body();
    const WorldTransform& rest = program.skeleton().rest_world()[body];
    std::vector<Whereabouts> path;
    PoseView pose(program.skeleton(), clip.poses.front());
    double heading = 0;
    for (const Moment moment : moments) {
        pose.look_at(clip.at(moment));
        // The line of the hips keeps its heading through a somersault, as the way that they face does not.
        const Vec3 right =
            horizontal(pose.world(body).rotation * rest.rotation.conjugate() * program.rig->space.right());
        if (right.norm() > 0.3)
            heading +=
                wrap_angle(signed_angle(program.rig->space.right(), right, CharacterSpace::up()) - heading);
        path.push_back({horizontal(pose.position(body) - rest.position), heading});
    }
    return path;
}

/// Leaves the hips their stance and their sway, so that the root moves only when the character does.
void leave_out_sway(std::vector<Whereabouts>& path, double scale) {
    const Whereabouts first = path.front();
    const Vec3 net = path.back().travel - first.travel;
    const Vec3 along = direction_or(net, Vec3::Zero());
    double furthest = 0;
    double widest = 0;
    double swing = 0;
    for (const Whereabouts& place : path) {
        furthest = std::max(furthest, (place.travel - first.travel).norm());
        widest = std::max(widest, across(place.travel - first.travel, along).norm());
        swing = std::max(swing, std::abs(place.heading - first.heading));
    }
    const Vec3 stance = first.travel.norm() < 2 * kWidestSway * scale ? first.travel : Vec3::Zero();
    const double net_turn = path.back().heading - first.heading;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(path.size() - 1);
        Vec3 moved = path[i].travel - first.travel;
        if (widest < kWidestSway * scale)
            moved = furthest < kWidestSway * scale ? Vec3(share * net) : Vec3(moved.dot(along) * along);
        path[i] = {first.travel - stance + moved,
                   swing < kWidestSwing ? share * net_turn : path[i].heading - first.heading};
    }
}

/// Puts the root at `place`, and keeps the body where it is but for `shift`.
void move_root(const Program& program, PoseEditor& pose, const Whereabouts& place, const Vec3& shift) {
    const auto [root, body] = program.carriers;
    std::vector<std::pair<BoneIndex, WorldTransform>> kept{{body, pose.world(body)}};
    for (const Limb& leg : program.legs) {
        if (leg.end_is_detached) kept.emplace_back(leg.end, pose.world(leg.end));
    }
    if (root != kNoBone) {
        const WorldTransform& rest = program.skeleton().rest_world()[root];
        pose.set_world_rotation(root, turn_about(CharacterSpace::up(), place.heading) * rest.rotation);
        pose.move(root, horizontal(rest.position + place.travel - pose.position(root)));
    }
    for (const auto& [bone, world] : kept) {
        pose.set_world_rotation(bone, world.rotation);
        pose.move(bone, world.position + shift - pose.position(bone));
    }
}

}  // namespace

void apply_root_motion(const Program& program, Clip& clip) {
    if (!program.root_motion) return;
    const std::vector<Moment> moments = clip.moments();
    PoseEditor pose(program.skeleton(), clip.poses.front());
    if (program.root_motion->kind == RootMotionKind::Velocity) {
        for (const Moment moment : moments) {
            pose.edit(clip.at(moment));
            // A ragdoll takes the velocity over, and the root stops.
            const int frame = program.is_limp_at(moment.frame) ? program.ragdoll->start_frame : moment.frame;
            pose.move(program.carriers[0], program.root_motion->velocity * (frame / program.fps));
        }
        return;
    }
    std::vector<Whereabouts> path = path_of_body(program, clip, moments);
    leave_out_sway(path, program.body_scale());
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.edit(clip.at(moments[i]));
        const bool stays = program.root_motion->kind == RootMotionKind::InPlace;
        move_root(program, pose, stays ? Whereabouts{Vec3::Zero()} : path[i],
                  stays ? Vec3(-path[i].travel) : Vec3::Zero());
    }
}

}  // namespace animspec
