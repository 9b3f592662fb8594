#include "body/posed_rest.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "body/ground.hpp"

namespace animspec {
namespace {

/// From a part's left joint to its right, or nothing.
std::optional<Vec3> line_across(const Body& body, Part part) {
    const BoneIndex left = body.bone(part, Side::Left);
    const BoneIndex right = body.bone(part, Side::Right);
    if (left == kNoBone || right == kNoBone) return std::nullopt;
    return body.skeleton().rest_position(right) - body.skeleton().rest_position(left);
}

/// The hips of a stride swing a little, and its facing with them.
Vec3 nearest_axis(const Vec3& forward) {
    const double heading = std::atan2(forward.x(), forward.z());
    const double square = std::round(heading / (kPi / 2)) * (kPi / 2);
    return std::abs(heading - square) < radians(20) ? Vec3(std::sin(square), 0, std::cos(square)) : forward;
}

void square_the_torso(const Body& body, Upright& upright) {
    const Vec3 right = CharacterSpace{upright.forward}.right();
    const Quat hips = turn_between(line_across(body, Part::UpperLeg).value_or(right), right);
    const Quat chest = turn_between(line_across(body, Part::UpperArm).value_or(right), right);
    for (const auto& [role, bone] : body.bones_by_role) {
        if (role.part == Part::Hips) upright.turns[bone] = hips;
        if (role.part == Part::Spine) upright.turns[bone] = slerp(hips, chest, 0.5);
        if (role.part == Part::Chest || role.part == Part::UpperChest || role.part == Part::Shoulder)
            upright.turns[bone] = chest;
    }
}

/// A foot is flat when its ankle and toes are lowest together. Returns the ankle's height then, and the
/// lowest joint's.
std::pair<double, double> flatten_foot(const Body& body, const Leg& leg, const std::vector<Pose>& motion,
                                       Upright& upright) {
    const Skeleton& skeleton = body.skeleton();
    const auto foot_height = [&](const Pose& pose) {
        const PoseView view(skeleton, pose);
        return view.position(leg.end).y() + view.position(leg.toe == kNoBone ? leg.end : leg.toe).y();
    };
    const PoseView flat(skeleton,
                        *std::min_element(motion.begin(), motion.end(), [&](const Pose& a, const Pose& b) {
                            return foot_height(a) < foot_height(b);
                        }));
    const BoneIndex hips = body.bone(Part::Hips);
    const Quat unturn = turn_about(CharacterSpace::up(),
                                   -heading_of(turn_from_rest(flat, hips) * upright.turns[hips].conjugate()));
    double lowest = flat.position(leg.end).y();
    for (const BoneIndex bone : {leg.end, leg.toe}) {
        if (bone == kNoBone) continue;
        upright.turns[bone] = unturn * turn_from_rest(flat, bone);
        lowest = std::min(lowest, flat.position(bone).y());
    }
    return {flat.position(leg.end).y(), lowest};
}

}  // namespace

bool rests_in_mid_stride(const Body& body) {
    const auto is_whole = [&body](const Leg& leg) {
        return leg.lower != kNoBone && leg.end != kNoBone && body.skeleton().carries(leg.lower, leg.end);
    };
    if (body.legs.size() != 2 || body.bone(Part::Hips) == kNoBone ||
        !std::all_of(body.legs.begin(), body.legs.end(), is_whole))
        return false;
    return across(body.legs[0].ankle - body.legs[1].ankle, body.space.right()).norm() >
           0.08 * body.hip_height;
}

double splay_of_foot(const Body& body, Side side) {
    constexpr double kWideApart = radians(14);
    const BoneIndex shin = body.bone(Part::LowerLeg, side);
    if (shin == kNoBone) return 0;
    const double splay = signed_angle(CharacterSpace::up(), body.rest.axes[shin].yaw, body.space.forward);
    return std::abs(splay) > kWideApart ? splay : 0;
}

Upright upright_at_rest(const Body& body) {
    // Most rigs rest with a hint of a bend, which is how they stand. A crouch or a straddle has to be stood
    // up from.
    double slack = 0;
    if (body.legs.size() == 2) {
        const double reach = body.legs[0].reach(PoseView(body.skeleton(), body.skeleton().rest_pose()));
        slack = reach - (body.skeleton().rest_position(body.legs[0].upper) - body.legs[0].ankle).y();
        if (slack < 0.03 * reach) slack = 0;
    }
    return {body.space.forward, body.hip_height + slack, slack,
            std::vector<Quat>(body.skeleton().size(), Quat::Identity())};
}

Upright upright_from_motion(const Body& body, const std::vector<Pose>& motion) {
    const Skeleton& skeleton = body.skeleton();
    Upright upright = upright_at_rest(body);
    upright.forward = nearest_axis(body.space.forward);
    square_the_torso(body, upright);
    flatten_foot(body, body.legs[1], motion, upright);
    const Leg& leg = body.legs[0];
    const auto [ankle, ground] = flatten_foot(body, leg, motion, upright);
    const Vec3& hips = skeleton.rest_position(body.bone(Part::Hips));
    const double sockets =
        (skeleton.rest_position(leg.upper).y() + skeleton.rest_position(body.legs[1].upper).y()) / 2;
    const double standing = ankle + leg.reach(PoseView(skeleton, skeleton.rest_pose())) + hips.y() - sockets;
    upright.hip_height = std::max(standing - ground, 1e-9);
    upright.hips_rise = standing - hips.y();
    return upright;
}

}  // namespace animspec
