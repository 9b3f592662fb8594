// A bird of a large gull's build, standing with its wings spread.
#include "body/builtin/figures.hpp"

namespace animspec::figure {
namespace {

void lay_out_bird_side(std::vector<BoneLayout>& bones, int hips, int chest, const Flank& flank) {
    const auto at = [&flank](double x, double y, double z) { return Vec3(x * flank.sign, y, z); };
    const std::string ending = std::string("_") + flank.letter;
    add_numbered_chain(bones, chest, "wing_0",
                       {at(0.06, 0.37, 0.08), at(0.22, 0.37, 0.06), at(0.4, 0.37, 0.1), at(0.56, 0.37, 0.07),
                        at(0.72, 0.37, 0)},
                       ending);
    int leg = add_bone(
        bones, {"leg_upper" + ending, hips, at(0.05, 0.3, -0.05), at(0.05, 0.23, 0.02), -Vec3::UnitX()});
    leg = extend_chain(bones, leg, "leg_lower" + ending, at(0.05, 0.13, -0.06));
    leg = extend_chain(bones, leg, "leg_tarsus" + ending, at(0.05, 0.016, -0.02));
    leg = extend_chain(bones, leg, "foot" + ending, at(0.05, 0.008, 0.01));
    extend_chain(bones, leg, "toe" + ending, at(0.05, 0.006, 0.05));
}

Skeleton bird_skeleton() {
    std::vector<BoneLayout> bones;
    const int root = add_bone(bones, {"root", -1, {0, 0, 0}, {0, 0.08, 0}});
    const int hips = add_bone(bones, {"hips", root, {0, 0.32, -0.06}, {0, 0.33, 0}, Vec3::UnitX()});
    const int spine = extend_chain(bones, hips, "spine", {0, 0.34, 0.06});
    const int chest = extend_chain(bones, spine, "chest", {0, 0.36, 0.13});
    const int neck =
        add_numbered_chain(bones, chest, "neck_0", {{0, 0.36, 0.13}, {0, 0.42, 0.17}, {0, 0.48, 0.19}});
    const int head = extend_chain(bones, neck, "head", {0, 0.485, 0.33});
    add_bone(bones, {"jaw", head, {0, 0.475, 0.235}, {0, 0.472, 0.32}, Vec3::UnitX()});
    add_numbered_chain(bones, hips, "tail_0", {{0, 0.315, -0.14}, {0, 0.31, -0.22}, {0, 0.3, -0.33}});
    for (const Flank& flank : kFlanks) lay_out_bird_side(bones, hips, chest, flank);
    return lay_out_skeleton(bones);
}

void sculpt_bird_wing(Sculptor& sculptor, const Skeleton& skeleton, const Flank& flank) {
    const Segment base = segment_named(skeleton, std::string("wing_01_") + flank.letter);
    const Skin skin{base.bone,
                    {{base.bone + 1, 0.16, 0.06}, {base.bone + 2, 0.34, 0.06}, {base.bone + 3, 0.5, 0.06}}};
    const Profile wing{{-0.01, 0, 0, -0.05},        {0, 0.014, 0.08, -0.055},   {0.08, 0.014, 0.09, -0.07},
                       {0.16, 0.013, 0.095, -0.08}, {0.25, 0.012, 0.1, -0.07},  {0.34, 0.011, 0.1, -0.055},
                       {0.42, 0.009, 0.09, -0.06},  {0.5, 0.007, 0.075, -0.07}, {0.6, 0.005, 0.045, -0.08},
                       {0.68, 0, 0, -0.1}};
    sculptor.loft(flank.paint, skin, {base.head, flank.sign * Vec3::UnitX(), Vec3::UnitZ()}, wing,
                  Detail::Medium);
}

void sculpt_bird_leg(Sculptor& sculptor, const Skeleton& skeleton, const Flank& flank) {
    const auto part = [&](const char* name) {
        return segment_named(skeleton, std::string(name) + "_" + flank.letter);
    };
    add_limb(sculptor, flank.paint, part("leg_upper"), {0.026, 0.03, 0.024}, Detail::Low);
    add_limb(sculptor, flank.paint, part("leg_lower"), {0.024, 0.02, 0.009}, Detail::Low);
    const Segment tarsus = part("leg_tarsus");
    sculptor.ball(Paint::Joint, tarsus.bone, tarsus.head, 0.011, Detail::Low);
    add_limb(sculptor, Paint::Mark, tarsus, {0.008, 0.007, 0.007}, Detail::Low);
    const Segment foot = part("foot");
    const Profile web{{-0.02, 0, 0},       {-0.012, 0.008, 0.008}, {0.005, 0.011, 0.012},
                      {0.03, 0.02, 0.008}, {0.066, 0.03, 0.007},   {0.072, 0, 0}};
    sculptor.loft(Paint::Mark, {foot.bone, {{foot.bone + 1, 0.03, 0.01}}},
                  {{foot.head.x(), 0.006, foot.head.z()}, Vec3::UnitZ(), Vec3::UnitY()}, web, Detail::Low);
}

void sculpt_bird_head(Sculptor& sculptor, const Skeleton& skeleton) {
    const Segment head = segment_named(skeleton, "head");
    const Frame frame = head.frame(Vec3::UnitY());
    sculptor.egg(Paint::Body, head.bone, {frame.point(0, 0.015, 0.005), frame.axis, frame.front},
                 {0.036, 0.05, 0.038}, Detail::Medium);
    sculptor.loft(Paint::Mark, {head.bone}, frame,
                  {{0.045, 0, 0}, {0.05, 0.014, 0.012, 0.004}, {0.115, 0.008, 0.008}, {0.14, 0, 0, -0.008}},
                  Detail::Low);
    add_limb(sculptor, Paint::Mark, segment_named(skeleton, "jaw"), {0.01, 0.008, 0.004}, Detail::Low);
    for (const Flank& flank : kFlanks)
        sculptor.ball(Paint::Joint, head.bone, frame.point(0.029 * flank.sign, 0.033, 0.016), 0.007,
                      Detail::Low);
}

}  // namespace

Mannequin bird() {
    Skeleton skeleton = bird_skeleton();
    const auto bone = [&skeleton](std::string_view name) { return segment_named(skeleton, name).bone; };
    Sculptor sculptor;
    const Profile trunk{{-0.2, 0, 0, 0.31},           {-0.17, 0.03, 0.022, 0.31}, {-0.1, 0.055, 0.052, 0.305},
                        {-0.02, 0.072, 0.075, 0.308}, {0.06, 0.075, 0.08, 0.32},  {0.13, 0.06, 0.065, 0.335},
                        {0.17, 0.035, 0.04, 0.345},   {0.185, 0, 0, 0.35}};
    sculptor.loft(Paint::Body, {bone("hips"), {{bone("spine"), 0, 0.03}, {bone("chest"), 0.06, 0.03}}},
                  {Vec3::Zero(), Vec3::UnitZ(), Vec3::UnitY()}, trunk, Detail::High);
    add_tube(sculptor, Paint::Body, skeleton, bone("neck_01"),
             {{0.045, 0.048}, {0.033, 0.035}, {0.029, 0.03}});
    add_tube(sculptor, Paint::Joint, skeleton, bone("tail_01"),
             {{0.035, 0.016}, {0.048, 0.009}, {0.07, 0.005}});
    sculpt_bird_head(sculptor, skeleton);
    for (const Flank& flank : kFlanks) {
        sculpt_bird_wing(sculptor, skeleton, flank);
        sculpt_bird_leg(sculptor, skeleton, flank);
    }
    return {"bird", std::move(skeleton), std::move(sculptor).finish()};
}

}  // namespace animspec::figure
