#include "body/hands/digit.hpp"

#include <algorithm>

#include "body/anatomy/steps.hpp"
#include "body/neutral/neutral.hpp"

namespace animspec::hands {
namespace {

Digit digit_at_rest(const Body& body, Side side, int number, bool reads_mesh) {
    const Skeleton& skeleton = body.skeleton();
    Digit digit;
    for (int segment = 0; segment < 3; ++segment) {
        const BoneIndex bone = body.bone(naming::finger_part(number, segment), side);
        if (bone == kNoBone || skeleton.parent(bone) == kNoBone) continue;
        if (!digit.bones.empty() && !skeleton.carries(digit.bones.back(), bone)) continue;
        digit.bones.push_back(bone);
        digit.points.push_back(skeleton.rest_position(bone));
    }
    if (digit.bones.empty()) return digit;
    const BoneIndex last = digit.bones.back();
    const std::optional<Vec3> tip =
        reads_mesh || digit.size() == 1 ? body.tip(last) : anatomy::skeletal_tip(body, last);
    digit.points.push_back(tip ? *tip
                               : anatomy::guessed_fingertip(
                                     digit.points, skeleton.rest_position(skeleton.parent(digit.bones[0]))));
    digit.turns.assign(digit.bones.size(), Quat::Identity());
    return digit;
}

/// With no hand bone, the bones that carry the fingers show how the palm lies on the forearm.
void lay_along_palm_bones(const Body& body, Hand& hand) {
    Vec3 sum = Vec3::Zero();
    for (const Digit& finger : hand.fingers)
        sum += finger.points[0] - body.skeleton().rest_position(body.skeleton().parent(finger.bones[0]));
    const Quat turn = turn_between(hand.along, across(sum, hand.thumbward));
    hand.along = turn * hand.along;
    hand.palm = turn * hand.palm;
}

void add_local_rotations(const Skeleton& skeleton, const Digit& digit, std::vector<FingerRotation>& sink) {
    for (int joint = 0; joint < digit.size(); ++joint) {
        const BoneIndex bone = digit.bones[joint];
        const Quat own =
            joint == 0 ? digit.turns[0] : digit.turns[joint - 1].conjugate() * digit.turns[joint];
        const Quat& above = skeleton.rest_world()[skeleton.parent(bone)].rotation;
        const Quat& rest = skeleton[bone].rest.rotation;
        sink.push_back(
            {bone, own.vec().isZero(1e-9) ? rest : (above.conjugate() * own * above * rest).normalized()});
    }
}

}  // namespace

double Digit::length() const {
    double sum = 0;
    for (int joint = 0; joint < size(); ++joint) sum += segment(joint).norm();
    return sum;
}

void Digit::turn(int joint, const Quat& by) {
    for (int later = joint; later < size(); ++later) {
        points[later + 1] = points[joint] + by * (points[later + 1] - points[joint]);
        turns[later] = by * turns[later];
    }
}

Vec3 Hand::hinge_of(const Digit& finger) const {
    const Vec3 knuckle_line = along.cross(palm);
    return direction_or(across(knuckle_line, direction_or(finger.segment(0), along)), knuckle_line);
}

double Hand::curl_of(const Digit& finger, int joint) const {
    return signed_angle(joint == 0 ? along : finger.segment(joint - 1), finger.segment(joint),
                        hinge_of(finger));
}

double Hand::finger_radius() const {
    const double length = fingers[0].length();
    if (fingers.size() == 1) return 0.14 * length;
    const double spacing = (fingers[1].points[0] - fingers[0].points[0]).norm();
    return std::clamp(0.45 * spacing, 0.08 * length, 0.2 * length);
}

Hand hand_at_rest(const Body& body, Side side, bool reads_mesh) {
    const anatomy::ArmFrames arm = anatomy::arm_frames(body, side);
    Hand hand{arm.hand_along, arm.palm, arm.outward * arm.hand_along.cross(arm.palm)};
    for (int number = 0; number < 5; ++number) {
        Digit digit = digit_at_rest(body, side, number, reads_mesh);
        if (digit.bones.empty()) continue;
        if (number == 0) {
            hand.thumb = std::move(digit);
        } else {
            hand.fingers.push_back(std::move(digit));
        }
    }
    if (body.bone(Part::Hand, side) == kNoBone) lay_along_palm_bones(body, hand);
    return hand;
}

std::vector<FingerRotation> local_rotations(const Skeleton& skeleton, const Hand& hand) {
    std::vector<FingerRotation> rotations;
    if (hand.thumb) add_local_rotations(skeleton, *hand.thumb, rotations);
    for (const Digit& finger : hand.fingers) add_local_rotations(skeleton, finger, rotations);
    return rotations;
}

}  // namespace animspec::hands
