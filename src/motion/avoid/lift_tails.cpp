// A tail that is longer than the one that a motion was made for lies along the ground, and not in it.
#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "body/sinking.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

/// The nearest line as long as `line` that rises by `rise`. One that hangs straight down gives way toward
/// `back`.
Vec3 raised(const Vec3& line, double rise, const Vec3& back) {
    const double height = std::min(rise, line.norm());
    const Vec3 way = direction_or(horizontal(line) + 2 * (height - line.y()) * back, back);
    return std::sqrt(std::max(line.squaredNorm() - height * height, 0.0)) * way +
           height * CharacterSpace::up();
}

void lift_tail(const Body& body, const Ground& ground, const Appendage& tail, PoseEditor& pose) {
    constexpr double kHalfThickness = 0.08;  // In hip heights.
    const Skeleton& skeleton = body.skeleton();
    const Vec3 back = (turn_from_rest(pose, body.pelvis) * body.space.right()).cross(CharacterSpace::up());
    for (std::size_t i = 0; i < tail.bones.size(); ++i) {
        const BoneIndex bone = tail.bones[i];
        const BoneIndex next = i + 1 < tail.bones.size() ? tail.bones[i + 1] : kNoBone;
        const Vec3 end_at_rest = next != kNoBone ? skeleton.rest_position(next) : tail.tip;
        const Vec3 joint = pose.position(bone);
        const Vec3 end = next != kNoBone ? pose.position(next) : Vec3(placement_of(pose, bone) * tail.tip);
        const double least =
            ground.height_at(end) + std::min(kHalfThickness * body.hip_height, end_at_rest.y() - body.ground);
        if (end.y() >= least - 1e-6 * body.hip_height) continue;
        const Quat hanging = next != kNoBone ? pose.world(next).rotation : Quat::Identity();
        pose.turn(bone, turn_between(end - joint, raised(end - joint, least - joint.y(), back)));
        if (next != kNoBone) pose.set_world_rotation(next, hanging);
    }
}

void lift_tails(const Program& program, Take& take) {
    const Body& body = *program.body;
    if (!has_a_floor(body, take.clip, program.ground)) return;
    PoseEditor pose(body.skeleton(), take.clip);
    for (const Moment moment : take.clip.moments()) {
        pose.go_to(moment);
        for (const Appendage& tail : body.tails) lift_tail(body, program.ground, tail, pose);
    }
}

}  // namespace

Pass lift_tails_pass(Binder& binder) {
    return binder.keeps_body_above_ground() && !binder.body.tails.empty() ? lift_tails : Pass();
}

}  // namespace animspec
