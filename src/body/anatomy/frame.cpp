// The parts of a body that motion works with, from the roles and legs that were recognised.
#include "body/anatomy/steps.hpp"
#include "body/folding.hpp"

namespace animspec::anatomy {
namespace {

void add_arm(Body& body, Side side) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex upper = body.bone(Part::UpperArm, side);
    if (upper == kNoBone) return;
    BoneIndex lower = body.bone(Part::LowerArm, side);
    if (lower == upper || !skeleton.carries(upper, lower)) lower = kNoBone;
    const BoneIndex hand = body.bone(Part::Hand, side);
    const BoneIndex last = lower != kNoBone ? lower : upper;
    const Vec3 straight_on = 2 * skeleton.rest_position(last) - skeleton.rest_position(upper);
    const Vec3 wrist = hand != kNoBone ? skeleton.rest_position(hand) : body.tip(last).value_or(straight_on);
    body.arms.push_back(make_limb(body, upper, lower, hand, wrist));
    body.arms.back().side = side;
}

/// With the bones among them that have no role.
std::vector<BoneIndex> spine_of(const Body& body) {
    const Skeleton& skeleton = body.skeleton();
    BoneIndex first = kNoBone;
    BoneIndex top = kNoBone;
    for (const Part part : {Part::UpperChest, Part::Chest, Part::Spine}) {
        if (body.bone(part) == kNoBone) continue;
        first = body.bone(part);
        if (top == kNoBone) top = first;
    }
    std::vector<BoneIndex> spine;
    for (BoneIndex bone = top; bone != kNoBone && skeleton.carries(first, bone); bone = skeleton.parent(bone))
        spine.insert(spine.begin(), bone);
    return spine;
}

std::vector<BoneIndex> neck_of(const Body& body) {
    const BoneIndex first = body.bone(Part::Neck);
    const BoneIndex head = body.bone(Part::Head);
    if (first == kNoBone) return {};
    if (head == kNoBone || !body.skeleton().carries(first, head)) return {first};
    std::vector<BoneIndex> neck;
    for (BoneIndex bone = body.skeleton().parent(head); bone >= first; bone = body.skeleton().parent(bone))
        neck.insert(neck.begin(), bone);
    return neck;
}

/// A bone of the leg's own above it, which slopes down to it.
BoneIndex blade_of(const Body& body, const Leg& leg) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex above = skeleton.parent(leg.upper);
    if (above == kNoBone || body.twin(above) == above || skeleton.children(above).size() > 1 ||
        !leg.name.starts_with("front"))
        return kNoBone;
    const Vec3 line = skeleton.rest_position(leg.upper) - skeleton.rest_position(above);
    return -line.y() > 0.4 * line.norm() ? above : kNoBone;
}

void ready_leg(const Body& body, const Chain& joints, Leg& leg) {
    const Side side = leg.side;
    static_cast<animspec::Limb&>(leg) = make_limb(body, leg.upper, leg.lower, leg.end, leg.ankle);
    leg.side = side;
    if (joints.empty()) return;
    if (leg.end == kNoBone) {
        leg.tip_bone = joints.back();
        leg.tip_local = body.skeleton().rest_world()[leg.tip_bone].point_to_local(leg.ankle);
    }
    if (joints.size() > 1 || !body.roles[leg.lower]) find_folds(body, joints, leg);
    leg.blade = blade_of(body, leg);
}

BoneIndex pelvis_of(const Body& body) {
    BoneIndex pelvis = body.bone(Part::Hips);
    if (pelvis == kNoBone && !body.legs.empty()) pelvis = body.skeleton().parent(body.legs.front().upper);
    for (const Leg& leg : body.legs) pelvis = body.skeleton().common_ancestor(pelvis, leg.upper);
    return pelvis;
}

BoneIndex root_of(const Body& body) {
    const BoneIndex named = body.bone(Part::Root);
    if (named != kNoBone && named != body.pelvis) return named;
    if (body.pelvis != kNoBone) return body.skeleton().parent(body.pelvis);
    for (BoneIndex bone = 0; bone < body.skeleton().size(); ++bone) {
        if (body.skeleton().is_posable(bone)) return bone;
    }
    return kNoBone;
}

}  // namespace

void complete_frame(const std::vector<Limb>& legs, Body& body) {
    for (std::size_t index = 0; index < legs.size(); ++index)
        ready_leg(body, legs[index].joints, body.legs[index]);
    for (const Leg& leg : body.legs) {
        if (leg.sprawls)
            body.knee_height =
                std::max(body.knee_height, body.skeleton().rest_position(leg.lower).y() - body.ground);
    }
    for (const Side side : {Side::Left, Side::Right}) add_arm(body, side);
    body.spine = spine_of(body);
    body.neck = neck_of(body);
    body.pelvis = pelvis_of(body);
    body.root = root_of(body);
}

}  // namespace animspec::anatomy
