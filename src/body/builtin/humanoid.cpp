#include <cmath>

#include "body/builtin/figures.hpp"
#include "body/role.hpp"

namespace animspec::figure {
namespace {

constexpr double kHumanHeight = 1.8;
constexpr double kHumanShoeLength = 0.27;

void lay_out_human_arm(std::vector<BoneLayout>& bones, int chest, const Flank& flank) {
    const std::string side = flank.letter;
    const Vec3 shoulder(0.2 * flank.sign, 1.44, 0);
    const Vec3 down(std::sin(radians(10)) * flank.sign, -std::cos(radians(10)), 0);
    int bone = add_bone(bones, {"Shoulder" + side, chest, {0.04 * flank.sign, 1.44, 0}, shoulder});
    bone = extend_chain(bones, bone, "UpperArm" + side, shoulder + 0.3 * down);
    bone = extend_chain(bones, bone, "LowerArm" + side, shoulder + 0.56 * down);
    lay_out_human_fingers(bones, extend_chain(bones, bone, "Hand" + side, shoulder + 0.74 * down), flank);
}

void lay_out_human_leg(std::vector<BoneLayout>& bones, int hips, const Flank& flank) {
    const std::string side = flank.letter;
    const double x = 0.1 * flank.sign;
    int bone = add_bone(bones, {"UpperLeg" + side, hips, {x, 0.92, 0}, {x, 0.5, 0}});
    bone = extend_chain(bones, bone, "LowerLeg" + side, {x, 0.08, 0});
    bone =
        extend_chain(bones, bone, "Foot" + side, {x, 0.02, (kShoeBallAt - kShoeAnkleAt) * kHumanShoeLength});
    // The toe dips a little: Blender would give a level one the opposite X axis to the rest of the leg.
    extend_chain(bones, bone, "Toe" + side, {x, 0.018, (1 - kShoeAnkleAt) * kHumanShoeLength});
}

/// So that a node's number, such as "#12", means what it does in files that have no fingers.
Skeleton with_fingers_numbered_last(const Skeleton& skeleton) {
    std::vector<Bone> bones = skeleton.bones();
    int node = 0;
    for (const bool fingers : {false, true}) {
        for (Bone& bone : bones) {
            if (is_finger(role_with_standard_name(bone.name).value_or(Role{}).part) == fingers)
                bone.node = node++;
        }
    }
    return Skeleton(std::move(bones));
}

Skeleton human_skeleton() {
    std::vector<BoneLayout> bones;
    const int root = add_bone(bones, {"Root", -1, {0, 0, 0}, {0, 0.2, 0}});
    const int hips = add_bone(bones, {"Hips", root, {0, 0.95, 0}, {0, 1.07, 0}});
    const int spine = extend_chain(bones, hips, "Spine", {0, 1.24, 0});
    const int chest = extend_chain(bones, spine, "Chest", {0, 1.5, 0});
    const int neck = extend_chain(bones, chest, "Neck", {0, 1.6, 0});
    extend_chain(bones, neck, "Head", {0, kHumanHeight, 0});
    for (const Flank& flank : kFlanks) lay_out_human_arm(bones, chest, flank);
    for (const Flank& flank : kFlanks) lay_out_human_leg(bones, hips, flank);
    return with_fingers_numbered_last(lay_out_skeleton(bones));
}

void sculpt_human_trunk(Sculptor& sculptor, const Skeleton& skeleton) {
    const auto bone = [&skeleton](std::string_view name) { return segment_named(skeleton, name).bone; };
    const Frame upright(Vec3::Zero(), Vec3::UnitY(), Vec3::UnitZ());
    const Profile pelvis{{0.845, 0, 0},
                         {0.86, 0.04, 0.055},
                         {0.91, 0.1, 0.093, -0.005},
                         {0.965, 0.158, 0.108, -0.006},
                         {1.01, 0.152, 0.102, -0.003},
                         {1.055, 0.134, 0.092},
                         {1.068, 0.11, 0.075},
                         {1.07, 0, 0}};
    sculptor.loft(Paint::Body, {bone("Hips")}, upright, pelvis, Detail::High);
    const Profile waist{{1, 0, 0},          {1.03, 0.118, 0.08}, {1.08, 0.118, 0.082}, {1.13, 0.116, 0.082},
                        {1.2, 0.12, 0.084}, {1.27, 0, 0}};
    sculptor.loft(Paint::Joint, {bone("Hips"), {{bone("Spine"), 1.07, 0.05}, {bone("Chest"), 1.24, 0.09}}},
                  upright, waist, Detail::High);
    const Profile ribs{{1.125, 0, 0},
                       {1.128, 0.11, 0.078},
                       {1.145, 0.129, 0.093},
                       {1.21, 0.14, 0.103, 0.004},
                       {1.28, 0.156, 0.116, 0.008},
                       {1.36, 0.17, 0.12, 0.009},
                       {1.43, 0.176, 0.102, 0.002},
                       {1.475, 0.155, 0.075, -0.004},
                       {1.505, 0.08, 0.055, -0.006},
                       {1.515, 0, 0}};
    sculptor.loft(Paint::Body, {bone("Spine"), {{bone("Chest"), 1.24, 0.09}}}, upright, ribs, Detail::High);
    add_badge(sculptor, bone("Chest"), {{0, 1.355, 0.128}, {0, 0.06, 1}, Vec3::UnitY()}, 0.045);
    const Profile neck{
        {1.46, 0, 0}, {1.48, 0.054, 0.05}, {1.54, 0.043, 0.045}, {1.62, 0.045, 0.047}, {1.65, 0, 0}};
    sculptor.loft(Paint::Joint, {bone("Chest"), {{bone("Neck"), 1.5, 0.03}, {bone("Head"), 1.6, 0.04}}},
                  upright, neck, Detail::Medium);
    constexpr double kChin = 1.555;
    add_head(sculptor, bone("Head"), {{0, kChin, 0}, Vec3::UnitY(), Vec3::UnitZ()}, kHumanHeight - kChin);
}

void sculpt_human_limbs(Sculptor& sculptor, const Skeleton& skeleton, const Flank& flank) {
    const auto part = [&](const std::string& name) { return segment_named(skeleton, name + flank.letter); };
    const auto jointed = [&](const Segment& segment, double ball, const Girth& girth) {
        sculptor.ball(Paint::Joint, segment.bone, segment.head, ball, Detail::Medium);
        add_limb(sculptor, flank.paint, segment, girth, Detail::Medium);
    };
    // Hidden in the chest at rest, the collarbone keeps the arm attached in a shrug.
    add_limb(sculptor, Paint::Joint, part("Shoulder"), {0.035, 0.035, 0.035}, Detail::Low);
    jointed(part("UpperArm"), 0.052, {0.05, 0.05, 0.038});
    jointed(part("LowerArm"), 0.036, {0.038, 0.042, 0.027});
    jointed(part("UpperLeg"), 0.072, {0.078, 0.08, 0.054});
    jointed(part("LowerLeg"), 0.05, {0.052, 0.06, 0.034});

    sculpt_human_hand(sculptor, skeleton, flank);

    const Segment foot = part("Foot");
    sculptor.ball(Paint::Joint, foot.bone, foot.head, 0.034, Detail::Medium);
    add_shoe(sculptor, flank.paint, foot.bone, part("Toe").bone,
             {foot.head.x(), 0, -kShoeAnkleAt * kHumanShoeLength}, Vec3::UnitZ(),
             {0.108, kHumanShoeLength, 0.08});
}

}  // namespace

Mannequin humanoid() {
    Skeleton skeleton = human_skeleton();
    Sculptor sculptor;
    sculpt_human_trunk(sculptor, skeleton);
    for (const Flank& flank : kFlanks) sculpt_human_limbs(sculptor, skeleton, flank);
    return {"humanoid", std::move(skeleton), std::move(sculptor).finish()};
}

}  // namespace animspec::figure
