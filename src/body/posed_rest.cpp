#include "body/posed_rest.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "body/ground.hpp"

namespace animspec {
namespace {

/// From a part's left joint to its right, or nothing.
std::optional<Vec3> line_across(const Rig& rig, Part part) {
    const BoneIndex left = rig.bone(part, Side::Left);
    const BoneIndex right = rig.bone(part, Side::Right);
    if (left == kNoBone || right == kNoBone) return std::nullopt;
    return rig.skeleton().rest_position(right) - rig.skeleton().rest_position(left);
}

/// The hips of a stride swing a little, and its facing with them.
Vec3 nearest_axis(const Vec3& forward) {
    const double heading = std::atan2(forward.x(), forward.z());
    const double square = std::round(heading / (kPi / 2)) * (kPi / 2);
    return std::abs(heading - square) < radians(20) ? Vec3(std::sin(square), 0, std::cos(square)) : forward;
}

void square_the_torso(const Rig& rig, Upright& upright) {
    const Vec3 right = CharacterSpace{upright.forward}.right();
    const Quat hips = turn_between(line_across(rig, Part::UpperLeg).value_or(right), right);
    const Quat chest = turn_between(line_across(rig, Part::UpperArm).value_or(right), right);
    for (const auto& [role, bone] : rig.bones_by_role) {
        if (role.part == Part::Hips) upright.turns[bone] = hips;
        if (role.part == Part::Spine) upright.turns[bone] = slerp(hips, chest, 0.5);
        if (role.part == Part::Chest || role.part == Part::UpperChest || role.part == Part::Shoulder)
            upright.turns[bone] = chest;
    }
}

/// A foot is flat when its ankle and toes are lowest together. Returns the ankle's height then, and the
/// lowest joint's.
std::pair<double, double> flatten_foot(const Rig& rig, const Leg& leg, const std::vector<Pose>& motion,
                                       Upright& upright) {
    const Skeleton& skeleton = rig.skeleton();
    const auto foot_height = [&](const Pose& pose) {
        const PoseView view(skeleton, pose);
        return view.position(leg.foot).y() + view.position(leg.toe == kNoBone ? leg.foot : leg.toe).y();
    };
    const PoseView flat(skeleton,
                        *std::min_element(motion.begin(), motion.end(), [&](const Pose& a, const Pose& b) {
                            return foot_height(a) < foot_height(b);
                        }));
    const BoneIndex hips = rig.bone(Part::Hips);
    const Quat unturn = turn_about(CharacterSpace::up(),
                                   -heading_of(turn_from_rest(flat, hips) * upright.turns[hips].conjugate()));
    double lowest = flat.position(leg.foot).y();
    for (const BoneIndex bone : {leg.foot, leg.toe}) {
        if (bone == kNoBone) continue;
        upright.turns[bone] = unturn * turn_from_rest(flat, bone);
        lowest = std::min(lowest, flat.position(bone).y());
    }
    return {flat.position(leg.foot).y(), lowest};
}

}  // namespace

bool rests_in_mid_stride(const Rig& rig) {
    const auto is_whole = [&rig](const Leg& leg) {
        return leg.lower != kNoBone && leg.foot != kNoBone && rig.skeleton().carries(leg.lower, leg.foot);
    };
    if (rig.legs.size() != 2 || rig.bone(Part::Hips) == kNoBone ||
        !std::all_of(rig.legs.begin(), rig.legs.end(), is_whole))
        return false;
    return across(rig.legs[0].ankle - rig.legs[1].ankle, rig.space.right()).norm() > 0.08 * rig.hip_height;
}

Upright upright_at_rest(const Rig& rig) {
    // Most rigs rest with a hint of a bend, which is how they stand. A crouch or a straddle has to be stood
    // up from.
    double slack = 0;
    if (rig.legs.size() == 2) {
        const double reach =
            make_limb(rig, rig.legs[0]).reach(PoseView(rig.skeleton(), rig.skeleton().rest_pose()));
        slack = reach - (rig.skeleton().rest_position(rig.legs[0].upper) - rig.legs[0].ankle).y();
        if (slack < 0.03 * reach) slack = 0;
    }
    return {rig.space.forward, rig.hip_height + slack, slack,
            std::vector<Quat>(rig.skeleton().size(), Quat::Identity())};
}

Upright upright_from_motion(const Rig& rig, const std::vector<Pose>& motion) {
    const Skeleton& skeleton = rig.skeleton();
    Upright upright = upright_at_rest(rig);
    upright.forward = nearest_axis(rig.space.forward);
    square_the_torso(rig, upright);
    flatten_foot(rig, rig.legs[1], motion, upright);
    const Leg& leg = rig.legs[0];
    const auto [ankle, ground] = flatten_foot(rig, leg, motion, upright);
    const Vec3& hips = skeleton.rest_position(rig.bone(Part::Hips));
    const double sockets =
        (skeleton.rest_position(leg.upper).y() + skeleton.rest_position(rig.legs[1].upper).y()) / 2;
    const double standing =
        ankle + make_limb(rig, leg).reach(PoseView(skeleton, skeleton.rest_pose())) + hips.y() - sockets;
    upright.hip_height = std::max(standing - ground, 1e-9);
    upright.hips_rise = standing - hips.y();
    return upright;
}

}  // namespace animspec
