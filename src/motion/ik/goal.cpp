#include "motion/ik/goal.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"

namespace animspec {
namespace {

// A foot lies flat up to the first height, and follows its pose from the second. For hips at 0.95 m.
constexpr double kFlatBelow = 0.01;
constexpr double kPosedAbove = 0.12;

Quat turn_from_neutral(const Program& program, const PoseView& pose, BoneIndex bone) {
    return turn_since(program.neutral().world, pose, bone);
}

/// A flat foot heads where the root and its own leg turn it. Swaying hips do not twist it on the ground.
Quat flat_turn(const Program& program, const Chain& chain, const PoseView& pose) {
    const Quat by_leg =
        turn_from_neutral(program, pose, program.skeleton().parent(chain.limb.upper)).conjugate() *
        turn_from_neutral(program, pose, chain.limb.end);
    const double heading =
        heading_of(by_leg) + heading_of(turn_from_neutral(program, pose, program.body->bone(Part::Root)));
    return program.ground.tilt() * turn_about(CharacterSpace::up(), heading);
}

Target::Hold hold_of(const Target& target, std::size_t key) {
    return target.hold_of_key[key] == Target::kNoHold ? Target::Hold{}
                                                      : target.holds[target.hold_of_key[key]];
}

/// A hand comes to a surface, and leaves it, from straight in front.
Vec3 detour_at(const Program& program, const Target& target, const PoseView& pose, Moment moment) {
    const Target::Span span = target.span_at(moment);
    if (target.hold_of_key[span.from] == target.hold_of_key[span.to]) return Vec3::Zero();
    const auto near = [&](std::size_t key, double share) -> Vec3 {
        const Target::Hold hold = hold_of(target, key);
        const double bump = 27.0 / 4 * share * share * (1 - share);
        return bump * (turn_from_neutral(program, pose, hold.anchor) * hold.stand_off);
    };
    return near(span.from, 1 - span.share) + near(span.to, span.share);
}

Goal goal_at(const Program& program, const Chain& chain, const PoseView& pose, Moment moment,
             double rest_height) {
    const bool is_placed = chain.target && !chain.target->paths.empty();
    Goal goal{is_placed ? target_point(program, *chain.target, pose, moment) : chain.limb.tip(pose)};
    if (chain.pole) goal.pole = target_point(program, *chain.pole, pose, moment);
    if (!chain.blend.empty()) goal.weight = chain.blend.at(moment)[0];
    if (!chain.target) return goal;

    const auto controls = chain.target->controls.at(moment);
    goal.weight = std::clamp(goal.weight * controls[Target::kWeight], 0.0, 1.0);
    const double height =
        (goal.tip.y() - program.ground.height_at(goal.tip) - rest_height) / program.body->scale();
    goal.lift = std::max(height, 0.0) * program.body->scale();

    if (chain.foot) {
        goal.end_turn = flat_turn(program, chain, pose);
        goal.end_weight = 1 - smoothstep((height - kFlatBelow) / (kPosedAbove - kFlatBelow));
    }
    if (const double keyed = std::clamp(controls[Target::kRotationWeight], 0.0, 1.0);
        keyed > 0 && chain.limb.end != kNoBone) {
        goal.end_weight = std::lerp(goal.end_weight, 1, keyed);
        goal.end_turn =
            slerp(goal.end_turn, keyed_turn(program, *chain.target, pose, moment), keyed / goal.end_weight);
    }
    if (chain.foot) {
        const ChainFoot& foot = *chain.foot;
        goal.rolled = roll_foot(foot.pivots, program.body->space,
                                std::clamp(controls[Target::kRoll], foot.roll.low, foot.roll.high),
                                std::clamp(controls[Target::kBank], foot.bank.low, foot.bank.high));
        goal.tip += goal.end_turn * goal.rolled.ankle_shift;
    }
    return goal;
}

}  // namespace

Vec3 path_point(const Program& program, const Target& target, const Target::Path& path, const PoseView& pose,
                Moment moment) {
    Vec3 point(path.points.at(moment).data());
    if (path.from_rest) point += target.rest;
    if (path.anchor == kNoBone) return point;
    if (path.from_rest) point -= program.neutral().world[path.anchor].position;
    return pose.position(path.anchor) + turn_from_neutral(program, pose, path.anchor) * point;
}

Vec3 target_point(const Program& program, const Target& target, const PoseView& pose, Moment moment) {
    Vec3 sum = Vec3::Zero();
    double shares = 0;
    for (const Target::Path& path : target.paths) {
        const double share = target.paths.size() == 1 ? 1 : path.share.at(moment)[0];
        sum += share * path_point(program, target, path, pose, moment);
        shares += share;
    }
    sum /= shares;
    return target.holds.empty() ? sum : Vec3(sum + detour_at(program, target, pose, moment));
}

Quat keyed_turn(const Program& program, const Target& target, const PoseView& pose, Moment moment) {
    Quat carried = Quat::Identity();
    double anchored = 0;
    for (const Target::Path& path : target.paths) {
        if (path.anchor != kNoBone) anchored += path.share.at(moment)[0];
        carried =
            slerp(Quat::Identity(), turn_from_neutral(program, pose, path.anchor), path.share.at(moment)[0]) *
            carried;
    }
    const Quat stated = turn_of(target_axes(program.body->space), Vec3(target.rotation.at(moment).data()));
    if (target.holds.empty()) return carried * stated;
    const auto held = [&](std::size_t key) -> Quat {
        const Target::Hold hold = hold_of(target, key);
        return (hold.stays_upright ? turn_about(CharacterSpace::up(), heading_of(carried)) : carried) *
               stated * turn_about(CharacterSpace::up(), -anchored * hold.heading) * hold.turn;
    };
    const Target::Span span = target.span_at(moment);
    return slerp(held(span.from), held(span.to), span.share);
}

std::vector<Goal> goals_of(const Program& program, const Chain& chain, const Clip& clip,
                           const std::vector<Moment>& moments) {
    PoseView pose(program.skeleton(), clip);
    const double rest_height =
        chain.limb.tip({program.skeleton(), program.skeleton().rest_pose()}).y() - program.body->ground;
    std::vector<Goal> goals;
    goals.reserve(moments.size());
    for (const Moment moment : moments) {
        pose.go_to(moment);
        goals.push_back(goal_at(program, chain, pose, moment, rest_height));
    }
    return goals;
}

Reach reach_of(const Chain& chain, const Vec3& root, double length, const Vec3& goal) {
    const double distance = (goal - root).norm();
    const double soft = chain.soften * length;
    if (distance <= length - soft) return {goal};
    // The exponential leaves at slope 1, so the joint does not jerk where the softening begins.
    const double eased = soft > 0 ? length - soft * std::exp((length - soft - distance) / soft) : length;
    const double stretch = std::min(distance / eased, chain.most_stretch);
    return {root + (goal - root) * (eased * stretch / distance), (stretch - 1) * length};
}

void stretch_chain(PoseEditor& pose, const Chain& chain, double extra_length) {
    if (extra_length <= 0) return;
    const Skeleton& skeleton = pose.skeleton();
    double stretchable = 0;
    for (BoneIndex bone = chain.limb.tip_bone; bone != chain.limb.upper; bone = skeleton.parent(bone)) {
        stretchable += (pose.position(bone) - pose.position(skeleton.parent(bone))).norm();
    }
    for (BoneIndex bone = chain.limb.tip_bone; bone != chain.limb.upper && stretchable > 0;
         bone = skeleton.parent(bone)) {
        Transform longer = pose.local(bone);
        longer.translation *= 1 + extra_length / stretchable;
        pose.set_local(bone, longer);
    }
}

double allowed_swing(double motion, Moment previous, double fps) {
    // Wherever a target is 30 degrees or more from a singular direction, twice its motion keeps up with it.
    constexpr double kCatchUpSpeed = radians(180);
    return previous.before_snap ? 4 * kPi : std::max(2 * motion, kCatchUpSpeed / fps);
}

}  // namespace animspec
