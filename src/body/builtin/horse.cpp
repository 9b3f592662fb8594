// A riding horse, 1.55 m at the withers, on legs of three segments and a pastern.
#include "body/builtin/figures.hpp"

namespace animspec::figure {
namespace {

struct HorseBone {
    const char* part;
    double height;  ///< These two are of its joint.
    double z;
    Girth girth;
};

using HorseLeg = std::array<HorseBone, 5>;

constexpr HorseLeg kForeleg{{{"upper_", 1.15, 0.66, {0.085, 0.095, 0.08}},
                             {"lower_", 0.93, 0.48, {0.08, 0.075, 0.042}},
                             {"cannon_", 0.5, 0.48, {0.04, 0.032, 0.032}},
                             {"foot_", 0.18, 0.48, {0.04, 0.036, 0.04}},
                             {"toe_", 0.07, 0.535, {}}}};
constexpr HorseLeg kHindLeg{{{"upper_", 1.24, -0.56, {0.11, 0.14, 0.11}},
                             {"lower_", 0.93, -0.38, {0.11, 0.1, 0.048}},
                             {"cannon_", 0.57, -0.66, {0.046, 0.035, 0.033}},
                             {"foot_", 0.18, -0.63, {0.041, 0.037, 0.04}},
                             {"toe_", 0.07, -0.58, {}}}};
constexpr double kHalfTrack = 0.16;

std::string horse_bone_name(const HorseLeg& leg, const HorseBone& bone, const Flank& flank) {
    return std::string(&leg == &kForeleg ? "leg_front_" : "leg_back_") + bone.part + flank.letter;
}

void lay_out_horse_leg(std::vector<BoneLayout>& bones, int parent, const HorseLeg& leg, const Flank& flank) {
    const auto joint = [&](std::size_t i) {
        return i < leg.size() ? Vec3(kHalfTrack * flank.sign, leg[i].height, leg[i].z)
                              : Vec3(kHalfTrack * flank.sign, 0, leg.back().z + 0.05);
    };
    if (&leg == &kForeleg)
        parent = add_bone(bones, {std::string("scapula_") + flank.letter,
                                  parent,
                                  {0.09 * flank.sign, 1.46, 0.44},
                                  joint(0),
                                  -Vec3::UnitX()});
    for (std::size_t i = 0; i < leg.size(); ++i)
        parent = add_bone(
            bones, {horse_bone_name(leg, leg[i], flank), parent, joint(i), joint(i + 1), -Vec3::UnitX()});
}

Skeleton horse_skeleton() {
    std::vector<BoneLayout> bones;
    const int root = add_bone(bones, {"root", -1, {0, 0, 0}, {0, 0.3, 0}});
    const int hips = add_bone(bones, {"hips", root, {0, 1.34, -0.52}, {0, 1.35, -0.25}, Vec3::UnitX()});
    const int spine = extend_chain(bones, hips, "spine", {0, 1.33, 0.12});
    const int chest = extend_chain(bones, spine, "chest", {0, 1.35, 0.56});
    const int neck = add_numbered_chain(bones, chest, "neck_0",
                                        {{0, 1.35, 0.56}, {0, 1.52, 0.8}, {0, 1.7, 0.98}, {0, 1.84, 1.16}});
    const int head = extend_chain(bones, neck, "head", {0, 1.5, 1.6});
    add_bone(bones, {"jaw", head, {0, 1.68, 1.22}, {0, 1.44, 1.53}, Vec3::UnitX()});
    add_numbered_chain(
        bones, hips, "tail_0",
        {{0, 1.42, -0.74}, {0, 1.33, -0.9}, {0, 1.15, -1}, {0, 0.94, -1.05}, {0, 0.72, -1.07}});
    for (const Flank& flank : kFlanks) lay_out_horse_leg(bones, chest, kForeleg, flank);
    for (const Flank& flank : kFlanks) lay_out_horse_leg(bones, hips, kHindLeg, flank);
    return lay_out_skeleton(bones);
}

void sculpt_horse_leg(Sculptor& sculptor, const Skeleton& skeleton, const HorseLeg& leg, const Flank& flank) {
    for (const HorseBone& bone : leg) {
        const Segment segment = segment_named(skeleton, horse_bone_name(leg, bone, flank));
        if (&bone == &leg.back()) {
            const Profile hoof{
                {-0.02, 0, 0}, {-0.01, 0.045, 0.048}, {0.069, 0.058, 0.064, 0.018}, {0.07, 0, 0, 0.018}};
            sculptor.loft(Paint::Joint, {segment.bone}, {segment.head, -Vec3::UnitY(), Vec3::UnitZ()}, hoof,
                          Detail::Medium);
            continue;
        }
        sculptor.ball(Paint::Joint, segment.bone, segment.head, bone.girth.near, Detail::Medium);
        add_limb(sculptor, flank.paint, segment, bone.girth, Detail::Medium);
    }
}

void sculpt_horse_head(Sculptor& sculptor, const Skeleton& skeleton) {
    const Segment head = segment_named(skeleton, "head");
    const Frame frame = head.frame(Vec3::UnitY());
    const Profile skull{{-0.08, 0, 0},        {-0.04, 0.07, 0.08}, {0.1, 0.1, 0.12, -0.01},
                        {0.28, 0.075, 0.085}, {0.46, 0.058, 0.06}, {0.54, 0.055, 0.052},
                        {0.58, 0, 0}};
    sculptor.loft(Paint::Body, {head.bone}, frame, skull, Detail::Medium);
    add_limb(sculptor, Paint::Body, segment_named(skeleton, "jaw"), {0.065, 0.055, 0.035}, Detail::Low);
    const Profile ear{{0, 0, 0}, {0.03, 0.028, 0.02}, {0.09, 0.025, 0.016}, {0.17, 0, 0}};
    for (const Flank& flank : kFlanks) {
        sculptor.ball(Paint::Joint, head.bone, frame.point(0.088 * flank.sign, 0.14, 0.045), 0.02,
                      Detail::Low);
        sculptor.loft(
            flank.paint, {head.bone},
            {head.head + Vec3(0.05 * flank.sign, 0.04, 0), {0.25 * flank.sign, 1, 0.1}, Vec3::UnitZ()}, ear,
            Detail::Low);
    }
}

}  // namespace

Mannequin horse() {
    Skeleton skeleton = horse_skeleton();
    const auto bone = [&skeleton](std::string_view name) { return segment_named(skeleton, name).bone; };
    Sculptor sculptor;
    const Profile trunk{{-0.8, 0, 0, 1.27},        {-0.76, 0.13, 0.15, 1.27}, {-0.64, 0.22, 0.23, 1.27},
                        {-0.46, 0.25, 0.26, 1.26}, {-0.25, 0.25, 0.26, 1.22}, {0, 0.28, 0.3, 1.17},
                        {0.25, 0.26, 0.33, 1.18},  {0.48, 0.21, 0.33, 1.21},  {0.66, 0.17, 0.25, 1.21},
                        {0.75, 0.1, 0.14, 1.2},    {0.78, 0, 0, 1.2}};
    sculptor.loft(Paint::Body, {bone("hips"), {{bone("spine"), -0.25, 0.2}, {bone("chest"), 0.12, 0.2}}},
                  {Vec3::Zero(), Vec3::UnitZ(), Vec3::UnitY()}, trunk, Detail::High);
    add_tube(sculptor, Paint::Body, skeleton, bone("neck_01"),
             {{0.14, 0.22}, {0.11, 0.18}, {0.085, 0.13}, {0.075, 0.095}});
    add_tube(sculptor, Paint::Mark, skeleton, bone("tail_01"),
             {{0.035, 0.035}, {0.05, 0.055}, {0.065, 0.07}, {0.055, 0.06}, {0.02, 0.02}});
    sculpt_horse_head(sculptor, skeleton);
    for (const Flank& flank : kFlanks) {
        add_limb(sculptor, flank.paint, segment_named(skeleton, std::string("scapula_") + flank.letter),
                 {0.06, 0.085, 0.085}, Detail::Medium);
        for (const HorseLeg* leg : {&kForeleg, &kHindLeg}) sculpt_horse_leg(sculptor, skeleton, *leg, flank);
    }
    return {"horse", std::move(skeleton), std::move(sculptor).finish()};
}

}  // namespace animspec::figure
