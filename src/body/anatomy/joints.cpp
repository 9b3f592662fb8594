// The range of each joint. They are a supple person's, widened to what animators ask of one.
#include <algorithm>

#include "body/body.hpp"

namespace animspec {
namespace {

/// Degrees of pitch, yaw and roll, on the right side.
struct RangeRow {
    std::string_view name;
    JointRange::Kind kind;
    std::array<double, 2> pitch, yaw, roll;
};

using enum JointRange::Kind;

// clang-format off
constexpr RangeRow kSpineRange     {"spine",      Pivot, {-70, 110},  {-90, 90},   {-65, 65}};
constexpr RangeRow kNeckRange      {"neck",       Pivot, {-85, 85},   {-100, 100}, {-60, 60}};
constexpr RangeRow kEyeRange       {"eye",        Pivot, {-50, 50},   {-55, 55},   {-30, 30}};
constexpr RangeRow kCollarRange    {"collarbone", Ball,  {-50, 55},   {-60, 60},   {-40, 60}};
/// From an arm that is held level, half way between sideways and forward. Pitch takes it across the chest.
constexpr RangeRow kShoulderRange  {"shoulder",   Ball,  {-135, 120}, {-155, 115}, {-125, 108}};
constexpr RangeRow kElbowJointRange{"elbow",      Hinge, {-10, 145},  {-135, 135}, {-60, 60}};
constexpr RangeRow kWristRange     {"wrist",      Pivot, {-100, 100}, {-135, 135}, {-70, 70}};
constexpr RangeRow kHipRange       {"hip",        Ball,  {-70, 160},  {-90, 90},   {-55, 110}};
constexpr RangeRow kKneeJointRange {"knee",       Hinge, {-10, 160},  {-60, 60},   {-45, 45}};
constexpr RangeRow kAnkleRange     {"ankle",      Pivot, {-90, 85},   {-70, 70},   {-55, 55}};
constexpr RangeRow kToeRange       {"toe",        Hinge, {-70, 100},  {-40, 40},   {-40, 40}};
constexpr RangeRow kThumbBaseRange {"thumb",      Ball,  {-70, 90},   {-90, 90},   {-80, 80}};
constexpr RangeRow kThumbRange     {"thumb",      Hinge, {-70, 110},  {-60, 60},   {-60, 60}};
constexpr RangeRow kKnuckleRange   {"knuckle",    Hinge, {-60, 120},  {-45, 45},   {-50, 50}};
constexpr RangeRow kFingerRange    {"finger",     Hinge, {-40, 135},  {-35, 35},   {-35, 35}};
/// A cat curls up, and a bird preens its back.
constexpr RangeRow kBeastSpineRange{"spine",      Pivot, {-140, 140}, {-140, 140}, {-120, 120}};
constexpr RangeRow kBeastNeckRange {"neck",       Pivot, {-160, 160}, {-160, 160}, {-120, 120}};
/// From the rest pose, which may have the mouth open. A snake's gapes.
constexpr RangeRow kJawRange       {"jaw",        Pivot, {-30, 60},   {-30, 30},   {-30, 30}};
constexpr RangeRow kBeastJawRange  {"jaw",        Pivot, {-45, 120},  {-40, 40},   {-40, 40}};
constexpr RangeRow kBeastLegRange  {"leg",        Pivot, {-150, 150}, {-80, 80},   {-55, 80}};
// clang-format on

const RangeRow* row_for(Part part, bool is_person) {
    if (part == Part::Root || part == Part::Hips) return nullptr;
    if (part <= Part::UpperChest) return is_person ? &kSpineRange : &kBeastSpineRange;
    if (part <= Part::Head) return is_person ? &kNeckRange : &kBeastNeckRange;
    if (part == Part::Eye) return &kEyeRange;
    if (!is_person) return nullptr;
    constexpr std::array kLimbRows{&kCollarRange, &kShoulderRange,  &kElbowJointRange, &kWristRange,
                                   &kHipRange,    &kKneeJointRange, &kAnkleRange,      &kToeRange};
    const auto since = [part](Part first) { return static_cast<int>(part) - static_cast<int>(first); };
    if (!is_finger(part)) return kLimbRows.at(since(Part::Shoulder));
    if (part <= Part::Thumb3) return part == Part::Thumb1 ? &kThumbBaseRange : &kThumbRange;
    return since(Part::Index1) % 3 == 0 ? &kKnuckleRange : &kFingerRange;
}

/// By where its limb is, since a mirrored rig has its names the other way round.
bool lies_on_the_left(const Body& body, Role role) {
    const Part top = role.part >= Part::UpperLeg && role.part <= Part::Toe ? Part::UpperLeg : Part::UpperArm;
    const BoneIndex own = body.bone(top, role.side);
    const BoneIndex other = body.bone(top, opposite(role.side));
    if (own == kNoBone || other == kNoBone) return role.side == Side::Left;
    return (body.skeleton().rest_position(own) - body.skeleton().rest_position(other))
               .dot(body.space.right()) < 0;
}

AngleLimits limits_of(const RangeRow& row, bool on_left) {
    const Vec3 low = radians(1) * Vec3(row.pitch[0], row.yaw[0], row.roll[0]);
    const Vec3 high = radians(1) * Vec3(row.pitch[1], row.yaw[1], row.roll[1]);
    if (!on_left) return {low, high};
    return {{low.x(), -high.y(), -high.z()}, {high.x(), -low.y(), -low.z()}};
}

/// The world turn from standing to where the joint's angles are zero. Rigs stand with their legs apart, their
/// knees bent and their fingers curled, each by its own amount.
Quat turn_to_zero(const Body& body, const JointRange& joint, bool on_left) {
    const TurnAxes& own = body.standing.axes[joint.bone];
    const Part part = body.roles[joint.bone]->part;
    if (part == Part::UpperLeg) return turn_between(own.yaw, CharacterSpace::up());
    if (part == Part::UpperArm) {
        const Vec3 outward = (on_left ? -1 : 1) * body.space.right();
        return turn_between(outward, outward + body.space.forward) * turn_between(-own.yaw, outward);
    }
    if (joint.kind != Hinge && part != Part::Foot) return Quat::Identity();
    return turn_about(own.pitch, signed_angle(own.yaw, body.standing.axes[joint.base].yaw, own.pitch));
}

void set_frame(const Body& body, const TurnAxes& standing_axes, const Quat& to_zero, JointRange& joint) {
    const Quat inward = body.standing.world[joint.base].rotation.conjugate();
    const TurnAxes axes = (inward * to_zero) * standing_axes;
    Mat3 frame;
    frame << axes.pitch, axes.yaw, axes.pitch.cross(axes.yaw);
    joint.roll_sign = frame.col(2).dot(axes.roll) < 0 ? -1 : 1;
    joint.before = Quat(frame).normalized().conjugate();
    Quat standing = Quat::Identity();
    for (BoneIndex bone = joint.bone; bone != joint.base; bone = body.skeleton().parent(bone))
        standing = body.standing.pose[bone].rotation * standing;
    joint.after = (joint.before * inward * to_zero * inward.conjugate() * standing).conjugate();
}

void share_range(const std::vector<JointRange>& earlier, JointRange& joint) {
    const auto other = std::ranges::find(earlier, joint.base, &JointRange::bone);
    if (other == earlier.end()) return;
    // A forearm's twist is in the elbow on some rigs, and in the wrist on others.
    const bool is_forearm = joint.name == kWristRange.name && other->name == kElbowJointRange.name;
    if (!is_forearm && (joint.kind != Pivot || joint.name != other->name)) return;
    joint.shares_with = static_cast<int>(other - earlier.begin());
    joint.shared_axes = is_forearm ? Vec3(0, 1, 0) : Vec3(1, 1, 1);
}

/// A jaw, and the top of a creature's leg, count from where they rest on their parents. One that sprawls may
/// go any way.
void add_ranges_without_roles(const Body& body, bool is_person, std::vector<JointRange>& ranges) {
    const auto add = [&](BoneIndex bone, const RangeRow& row, const TurnAxes& axes, bool on_left) {
        JointRange joint{bone, body.skeleton().parent(bone), row.name, row.kind, limits_of(row, on_left)};
        if (joint.base == kNoBone || joint.base == body.root) return;
        set_frame(body, axes, Quat::Identity(), joint);
        ranges.push_back(joint);
    };
    if (body.jaw != kNoBone)
        add(body.jaw, is_person ? kJawRange : kBeastJawRange, body.standing.axes[body.jaw], false);
    for (const Leg& leg : body.legs) {
        if (is_person || leg.sprawls) continue;
        add(leg.upper, kBeastLegRange, {body.space.right(), CharacterSpace::up(), -body.space.forward},
            (leg.ankle - body.standing_point()).dot(body.space.right()) < 0);
    }
}

}  // namespace

std::vector<JointRange> find_ranges(const Body& body) {
    const Skeleton& skeleton = body.skeleton();
    const bool is_person = body.usual_neutral() == NeutralKind::Standing;
    const PoseView standing(skeleton, body.standing.pose);
    std::vector<JointRange> ranges;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const RangeRow* row = body.roles[bone] ? row_for(body.roles[bone]->part, is_person) : nullptr;
        if (row == nullptr) continue;
        BoneIndex base = skeleton.parent(bone);
        while (base != kNoBone && !body.roles[base]) base = skeleton.parent(base);
        // What hangs from the root turns with the whole character, and has nothing to be measured against.
        if (base == kNoBone || body.roles[base]->part == Part::Root) continue;
        // Nor have fingers on a rig with no hand, whose turn is in theirs.
        if (is_finger(body.roles[bone]->part) && body.roles[base]->part < Part::Hand) continue;
        const bool on_left = lies_on_the_left(body, *body.roles[bone]);
        JointRange joint{bone, base, row->name, row->kind, limits_of(*row, on_left)};
        set_frame(body, body.standing.axes[bone], turn_to_zero(body, joint, on_left), joint);
        share_range(ranges, joint);
        // However oddly a rig is built, it may stand as it does.
        const Vec3 angles = joint.angles_in(standing);
        if (joint.kind == Hinge)
            joint.limits = {joint.limits.low.cwiseMin(angles), joint.limits.high.cwiseMax(angles)};
        if (joint.within(angles) == angles) ranges.push_back(joint);
    }
    add_ranges_without_roles(body, is_person, ranges);
    return ranges;
}

}  // namespace animspec
