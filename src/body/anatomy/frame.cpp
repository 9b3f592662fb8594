// The parts of a body that motion works with, from the roles and legs that were recognised.
#include "body/anatomy/steps.hpp"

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

void complete_frame(Body& body) {
    for (Leg& leg : body.legs) {
        const Side side = leg.side;
        static_cast<animspec::Limb&>(leg) = make_limb(body, leg.upper, leg.lower, leg.end, leg.ankle);
        leg.side = side;
    }
    for (const Side side : {Side::Left, Side::Right}) add_arm(body, side);
    body.spine = spine_of(body);
    body.pelvis = pelvis_of(body);
    body.root = root_of(body);
}

}  // namespace animspec::anatomy
