// The anatomical axes of every bone at rest.
#include <cmath>

#include "body/anatomy/steps.hpp"
#include "body/neutral/neutral.hpp"

namespace animspec::anatomy {
namespace {

constexpr double kVisibleBend = radians(10);
constexpr double kDeepBend = radians(25);

/// Toward the bone's far end. Only a limb is worth reading the mesh for.
Vec3 bone_direction(const Body& body, BoneIndex bone, const Vec3& fallback) {
    if (bone == kNoBone) return fallback;
    const Part part = body.roles[bone].value_or(Role{}).part;
    const std::optional<Vec3> tip =
        is_finger(part) || part == Part::Hand ? skeletal_tip(body, bone) : body.tip(bone);
    return tip ? direction_or(*tip - body.skeleton().rest_position(bone), fallback) : fallback;
}

Vec3 perpendicular_or(const Vec3& vector, const Vec3& along, const Vec3& fallback) {
    const Vec3 rest = across(vector, along);
    return rest.norm() > 0.05 * vector.norm() ? direction_or(rest, fallback) : fallback;
}

LimbFrame carried_to(const LimbFrame& frame, const Vec3& along) {
    return {along, turn_between(frame.along, along) * frame.hinge};
}

/// The hinge that a bend at rest shows, if a joint that flexes by `sense` about the usual one could bend so.
std::optional<Vec3> shown_hinge(const LimbFrame& upper, const Vec3& lower_along, double sense) {
    const double bend = angle_between(upper.along, lower_along);
    if (bend < kVisibleBend) return std::nullopt;
    const Vec3 hinge = sense * direction_or(upper.along.cross(lower_along), Vec3::Zero());
    // A slight bend to one side is only the build of the limb.
    if (hinge.dot(upper.hinge) < (bend < kDeepBend ? 0.7 : 0.2)) return std::nullopt;
    return hinge;
}

double outward_sign(const Body& body, Side side) {
    const double by_name = side == Side::Right ? 1 : -1;
    const BoneIndex arm = body.bone(Part::UpperArm, side);
    if (arm == kNoBone) return by_name;
    BoneIndex other = body.bone(Part::UpperArm, opposite(side));
    if (other == kNoBone) other = body.bone(Part::Hips);
    if (other == kNoBone) return by_name;
    const double offset =
        (body.skeleton().rest_position(arm) - body.skeleton().rest_position(other)).dot(body.space.right());
    return std::abs(offset) > 1e-4 * body.hip_height ? std::copysign(1.0, offset) : by_name;
}

/// The four fingers' first joints, as many as there are, from the index finger on.
std::vector<Vec3> knuckles_of(const Body& body, Side side) {
    std::vector<Vec3> knuckles;
    for (int digit = 1; digit < 5; ++digit) {
        const BoneIndex bone = body.bone(naming::finger_part(digit, 0), side);
        if (bone != kNoBone) knuckles.push_back(body.skeleton().rest_position(bone));
    }
    return knuckles;
}

Vec3 hand_direction(const Body& body, Side side, const std::vector<Vec3>& knuckles, const Vec3& forearm) {
    const BoneIndex hand = body.bone(Part::Hand, side);
    if (hand == kNoBone) return forearm;
    if (knuckles.size() >= 3) {
        Vec3 sum = Vec3::Zero();
        for (const Vec3& knuckle : knuckles) sum += knuckle - body.skeleton().rest_position(hand);
        return direction_or(sum, forearm);
    }
    // A lone finger or a socket for a weapon lies off the hand's line, so only a clear bend counts.
    const Vec3 along = bone_direction(body, hand, forearm);
    const bool has_digits = !knuckles.empty() || body.bone(Part::Thumb1, side) != kNoBone;
    const double bend = angle_between(along, forearm);
    return bend > radians(60) || (has_digits && (knuckles.empty() || bend < kDeepBend)) ? forearm : along;
}

/// Across the hand, toward the thumb.
Vec3 thumbward(const Body& body, Side side, const std::vector<Vec3>& knuckles, const LimbFrame& hand) {
    Vec3 usual = hand.hinge.cross(hand.along);
    if (knuckles.size() >= 2) return perpendicular_or(knuckles.front() - knuckles.back(), hand.along, usual);
    const BoneIndex wrist = body.bone(Part::Hand, side);
    BoneIndex thumb = body.bone(Part::Thumb2, side);
    if (thumb == kNoBone) thumb = body.bone(Part::Thumb1, side);
    if (wrist == kNoBone || thumb == kNoBone) return usual;
    // A thumb droops toward the palm, so alone it can tell only of a hand that is turned well round.
    const Vec3 seen = perpendicular_or(
        body.skeleton().rest_position(thumb) - body.skeleton().rest_position(wrist), hand.along, usual);
    return angle_between(seen, usual) < radians(55) ? usual : seen;
}

TurnAxes curling_axes(const Vec3& along, const Vec3& palm) {
    return {along.cross(palm), -along, palm};
}

void set_axes(const Body& body, Role role, const TurnAxes& value, std::vector<TurnAxes>& axes) {
    const BoneIndex bone = body.bone(role.part, role.side);
    if (bone != kNoBone) axes[bone] = value;
}

void set_finger_axes(const Body& body, Side side, const ArmFrames& arm, std::vector<TurnAxes>& axes) {
    const Vec3 knuckle_line = arm.hand_along.cross(arm.palm);
    const Vec3 thumb_side = arm.outward * knuckle_line;
    for (int digit = 0; digit < 5; ++digit) {
        Vec3 along = arm.hand_along;
        std::vector<Vec3> joints;
        for (int segment = 0; segment < 3; ++segment) {
            const Part part = naming::finger_part(digit, segment);
            const BoneIndex bone = body.bone(part, side);
            if (bone != kNoBone) joints.push_back(body.skeleton().rest_position(bone));
            // Hand shapes make the same guess, so a finger that they straighten measures as straight.
            if (joints.size() == 3)
                along = direction_or(guessed_fingertip(joints, joints[0]) - joints[2], along);
            along = bone_direction(body, bone, along);
            const Vec3 carried = turn_between(arm.hand_along, along) * arm.palm;
            // A finger keeps the knuckles' axis however far it is curled. A thumb also closes across the
            // palm.
            const Vec3 inward = digit == 0 ? Vec3(arm.palm - 0.5 * thumb_side) : knuckle_line.cross(along);
            set_axes(body, {part, side}, curling_axes(along, perpendicular_or(inward, along, carried)), axes);
        }
    }
}

void set_arm_axes(const Body& body, Side side, const ArmFrames& arm, std::vector<TurnAxes>& axes) {
    const Vec3 collarbone =
        bone_direction(body, body.bone(Part::Shoulder, side), arm.outward * body.space.right());
    set_axes(body, {Part::Shoulder, side}, limb_frame(body.space, collarbone).axes(), axes);
    set_axes(body, {Part::UpperArm, side}, arm.upper.axes(), axes);
    set_axes(body, {Part::LowerArm, side}, arm.lower.axes(), axes);
    set_axes(body, {Part::Hand, side}, curling_axes(arm.hand_along, arm.palm), axes);
    set_finger_axes(body, side, arm, axes);
}

void set_leg_axes(const Body& body, Side side, std::vector<TurnAxes>& axes) {
    const Vec3 up = CharacterSpace::up();
    const LimbFrame thigh =
        limb_frame(body.space, bone_direction(body, body.bone(Part::UpperLeg, side), -up));
    LimbFrame shin = carried_to(thigh, bone_direction(body, body.bone(Part::LowerLeg, side), thigh.along));
    shin.hinge = shown_hinge(thigh, shin.along, -1).value_or(shin.hinge);
    TurnAxes knee = shin.axes();
    knee.pitch = -knee.pitch;
    set_axes(body, {Part::UpperLeg, side}, thigh.axes(), axes);
    set_axes(body, {Part::LowerLeg, side}, knee, axes);
    for (const Part part : {Part::Foot, Part::Toe})
        set_axes(body, {part, side}, {body.space.right(), up, -body.space.forward}, axes);
}

/// Pitch goes on curling a tail that hangs or stands, and yaw swings each bone's own end to the left.
void set_tail_axes(const Body& body, const Appendage& tail, std::vector<TurnAxes>& axes) {
    const Skeleton& skeleton = body.skeleton();
    const Vec3 left = -body.space.right();
    const Vec3 whole = direction_or(tail.tip - skeleton.rest_position(tail.bones[0]), -body.space.forward);
    const Vec3 pitch = whole.dot(body.space.forward) > 0.3 ? Vec3(-left) : left;
    for (std::size_t i = 0; i < tail.bones.size(); ++i) {
        const Vec3 end = i + 1 < tail.bones.size() ? skeleton.rest_position(tail.bones[i + 1]) : tail.tip;
        const Vec3 along =
            perpendicular_or(end - skeleton.rest_position(tail.bones[i]), left, -body.space.forward);
        const Vec3 yaw = along.cross(left);
        axes[tail.bones[i]] = {pitch, yaw, pitch.cross(yaw)};
    }
}

void set_wing_axes(const Body& body, const Appendage& wing, std::vector<TurnAxes>& axes) {
    const Vec3 up = CharacterSpace::up();
    const Vec3 outward = (wing.side == Side::Left ? -1 : 1) * body.space.right();
    const Vec3 pitch =
        perpendicular_or(wing.tip - body.skeleton().rest_position(wing.bones[0]), up, outward).cross(up);
    for (const BoneIndex bone : wing.bones) axes[bone] = {pitch, up, pitch.cross(up)};
}

}  // namespace

LimbFrame limb_frame(const CharacterSpace& space, const Vec3& along) {
    if (std::abs(along.dot(space.forward)) < 0.9) return {along, along.cross(space.forward).normalized()};
    return carried_to({-CharacterSpace::up(), space.right()}, along);
}

ArmFrames arm_frames(const Body& body, Side side) {
    ArmFrames arm;
    arm.outward = outward_sign(body, side);
    arm.upper =
        limb_frame(body.space, bone_direction(body, body.bone(Part::UpperArm, side), -CharacterSpace::up()));
    arm.lower = carried_to(arm.upper, bone_direction(body, body.bone(Part::LowerArm, side), arm.upper.along));
    const std::optional<Vec3> hinge = shown_hinge(arm.upper, arm.lower.along, 1);
    arm.elbow_is_bent = hinge.has_value();
    arm.lower.hinge = hinge.value_or(arm.lower.hinge);
    const std::vector<Vec3> knuckles = knuckles_of(body, side);
    const LimbFrame hand = carried_to(arm.lower, hand_direction(body, side, knuckles, arm.lower.along));
    arm.hand_along = hand.along;
    arm.palm = -arm.outward * hand.along.cross(thumbward(body, side, knuckles, hand));
    return arm;
}

std::vector<TurnAxes> rest_axes(const Body& body, const ArmFrames& left, const ArmFrames& right) {
    std::vector<TurnAxes> axes;
    axes.reserve(body.skeleton().size());
    for (BoneIndex bone = 0; bone < body.skeleton().size(); ++bone) {
        const Mat3 own = body.skeleton().rest_world()[bone].rotation.toRotationMatrix();
        const bool upright =
            bone == body.jaw || body.roles[bone].value_or(Role{Part::Hand}).part <= Part::Eye;
        axes.push_back(upright ? TurnAxes{-body.space.right(), CharacterSpace::up(), body.space.forward}
                               : TurnAxes{own.col(0), own.col(1), own.col(2)});
    }
    for (const Side side : {Side::Left, Side::Right}) {
        set_arm_axes(body, side, side == Side::Left ? left : right, axes);
        set_leg_axes(body, side, axes);
    }
    for (const Appendage& tail : body.tails) set_tail_axes(body, tail, axes);
    for (const Appendage& wing : body.wings) set_wing_axes(body, wing, axes);
    return axes;
}

}  // namespace animspec::anatomy
