#include "body/limb.hpp"

#include "body/body.hpp"
#include "body/folding.hpp"

namespace animspec {
namespace {

/// The world axis at rest about which a positive turn bends the limb the natural way.
Vec3 natural_hinge(const Body& body, const Limb& limb, const Vec3& rest_tip) {
    const Vec3& pitch_axis = body.rest.axes[limb.lower].pitch;
    const Vec3& joint = body.skeleton().rest_position(limb.lower);
    const Vec3 upper = direction_or(joint - body.skeleton().rest_position(limb.upper), -Vec3::UnitY());
    const Vec3 bend = upper.cross(direction_or(rest_tip - joint, upper));
    const auto& role = body.roles[limb.lower];
    if (role && (role->part == Part::LowerArm || role->part == Part::LowerLeg)) {
        // An animal's hock has a knee's role, and bends the other way.
        return bend.dot(pitch_axis) < -std::sin(radians(20)) && body.legs.size() > 2 ? Vec3(-pitch_axis)
                                                                                     : pitch_axis;
    }
    if (bend.norm() > std::sin(radians(2))) return bend.normalized();
    return direction_or(across(pitch_axis, upper), any_perpendicular(upper));
}

}  // namespace

TwoBones Limb::in_world(const PoseView& pose) const {
    return {pose.position(upper), pose.position(lower), tip(pose),
            pose.parent_world(lower).rotation * hinge_local};
}

double Limb::hinge_turn(const PoseView& pose) const {
    return twist_angle(pose.local(lower).rotation * pose.skeleton()[lower].rest.rotation.conjugate(),
                       hinge_local);
}

double Limb::reach(const PoseView& pose) const {
    if (!folds.empty()) return longest_span(pose, *this);
    return lower == kNoBone ? (tip(pose) - pose.position(upper)).norm() : in_world(pose).span_at(0);
}

Limb make_limb(const Body& body, BoneIndex upper, BoneIndex lower, BoneIndex end, const Vec3& rest_tip) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex last = lower == kNoBone ? upper : lower;
    Limb limb{.upper = upper, .lower = lower, .end = skeleton.carries(last, end) ? end : kNoBone};
    limb.tip_bone = limb.end == kNoBone ? last : end;
    limb.tip_local = skeleton.rest_world()[limb.tip_bone].point_to_local(rest_tip);
    if (lower != kNoBone) {
        limb.hinge_local = skeleton.rest_world()[skeleton.parent(lower)].rotation.conjugate() *
                           natural_hinge(body, limb, rest_tip);
    }
    return limb;
}

std::vector<Limb> hinges_in(const Limb& limb) {
    if (limb.lower == kNoBone) return {};
    if (limb.folds.empty()) return {limb};
    std::vector<Limb> hinges;
    for (const Fold& fold : limb.folds) {
        Limb hinge{.side = limb.side,
                   .upper = hinges.empty() ? limb.upper : hinges.back().lower,
                   .lower = fold.bone,
                   .tip_bone = limb.tip_bone,
                   .tip_local = limb.tip_local,
                   .hinge_local = fold.hinge_local};
        if (!hinges.empty()) {
            hinges.back().tip_bone = fold.bone;
            hinges.back().tip_local.setZero();
        }
        hinges.push_back(hinge);
    }
    return hinges;
}

void reach_for(PoseEditor& pose, const Limb& limb, const Vec3& target, double lifted) {
    if (limb.lower == kNoBone || !limb.folds.empty()) {
        const Vec3 root = pose.position(limb.upper);
        if (!limb.folds.empty()) fold_to_span(pose, limb, (target - root).norm(), lifted);
        pose.turn(limb.upper, turn_between(limb.tip(pose) - root, target - root));
        return;
    }
    const TwoBoneTurns turns = solve_two_bones(limb.in_world(pose), target, {});
    pose.turn(limb.lower, turns.bend);
    pose.turn(limb.upper, turns.swing);
}

void roll_limb(PoseEditor& pose, const Limb& limb, double angle) {
    const Vec3 line = limb.tip(pose) - pose.position(limb.upper);
    if (angle != 0 && line.norm() > 0) pose.turn(limb.upper, turn_about(line.normalized(), angle));
}

double knee_roll_toward_foot(const Skeleton& skeleton, const Limb& leg, const Vec3& line, const Vec3& hinge,
                             const Quat& foot_turn) {
    constexpr double kShareFollowed = 0.7;
    const Vec3 over_foot =
        foot_turn * (skeleton.rest_world()[skeleton.parent(leg.lower)].rotation * leg.hinge_local);
    // The sine of the twist between them, which unlike the angle has no jump at half a turn.
    return kShareFollowed * hinge.cross(over_foot).dot(line);
}

}  // namespace animspec
