// Local X is every bone's hinge. +X swings an upper leg forward, bends a lower leg further and lifts the
// tail.
#include "body/builtin/figures.hpp"

namespace animspec::figure {
namespace {

struct DogLeg {
    const char* prefix;
    bool is_front;
    double top_height;
    double z;
    double knee_ahead;
    Girth upper;
};

constexpr std::array<DogLeg, 2> kDogLegs{{
    {"leg_front_", true, 0.53, 0.22, -0.115, {0.056, 0.056, 0.036}},
    {"leg_back_", false, 0.55, -0.3, 0.125, {0.066, 0.07, 0.038}},
}};

std::string dog_leg_name(const DogLeg& leg, const char* part, const Flank& flank) {
    return std::string(leg.prefix) + part + flank.letter;
}

void lay_out_dog_leg(std::vector<BoneLayout>& bones, int parent, const DogLeg& leg, const Flank& flank) {
    const double x = 0.1 * flank.sign;
    const Vec3 knee(x, 0.29, leg.z + leg.knee_ahead);
    const Vec3 swings_forward = -Vec3::UnitX();
    const int upper = add_bone(
        bones,
        {dog_leg_name(leg, "upper_", flank), parent, {x, leg.top_height, leg.z}, knee, swings_forward});
    const int lower = extend_chain(bones, upper, dog_leg_name(leg, "lower_", flank), {x, 0, leg.z});
    if (!leg.is_front) bones[lower].hinge = -swings_forward;
}

Skeleton dog_skeleton() {
    std::vector<BoneLayout> bones;
    const int root = add_bone(bones, {"root", -1, {0, 0, 0}, {0, 0.15, 0}});
    const int hips = add_bone(bones, {"hips", root, {0, 0.6, -0.3}, {0, 0.6, -0.12}, Vec3::UnitX()});
    const int spine = extend_chain(bones, hips, "spine", {0, 0.6, 0.08});
    const int chest = extend_chain(bones, spine, "chest", {0, 0.62, 0.27});
    const int neck = extend_chain(bones, chest, "neck", {0, 0.79, 0.4});
    extend_chain(bones, neck, "head", {0, 0.76, 0.62});
    int tail = add_bone(bones, {"tail_01", hips, {0, 0.63, -0.37}, {0, 0.655, -0.46}, Vec3::UnitX()});
    tail = extend_chain(bones, tail, "tail_02", {0, 0.68, -0.55});
    tail = extend_chain(bones, tail, "tail_03", {0, 0.705, -0.64});
    extend_chain(bones, tail, "tail_04", {0, 0.73, -0.73});
    for (const DogLeg& leg : kDogLegs) {
        for (const Flank& flank : kFlanks) lay_out_dog_leg(bones, leg.is_front ? chest : hips, leg, flank);
    }
    return lay_out_skeleton(bones);
}

void sculpt_dog_trunk(Sculptor& sculptor, const Skeleton& skeleton) {
    const auto bone = [&skeleton](std::string_view name) { return segment_named(skeleton, name).bone; };
    const Profile trunk{
        {-0.41, 0, 0, 0.59},         {-0.395, 0.05, 0.052, 0.588}, {-0.35, 0.088, 0.088, 0.582},
        {-0.27, 0.1, 0.1, 0.58},     {-0.18, 0.092, 0.094, 0.585}, {-0.1, 0.092, 0.1, 0.578},
        {0, 0.106, 0.125, 0.558},    {0.1, 0.116, 0.145, 0.548},   {0.2, 0.115, 0.147, 0.552},
        {0.29, 0.096, 0.122, 0.565}, {0.345, 0.056, 0.072, 0.57},  {0.36, 0, 0, 0.57}};
    sculptor.loft(Paint::Body, {bone("hips"), {{bone("spine"), -0.12, 0.1}, {bone("chest"), 0.08, 0.1}}},
                  {Vec3::Zero(), Vec3::UnitZ(), Vec3::UnitY()}, trunk, Detail::High);
    add_badge(sculptor, bone("chest"), {{0, 0.56, 0.358}, {0, -0.1, 1}, Vec3::UnitY()}, 0.036);

    const Segment neck = segment_named(skeleton, "neck");
    const Frame frame = neck.frame(Vec3::UnitY());
    const Profile throat{{-0.08, 0, 0},       {-0.04, 0.075, 0.085}, {0.04, 0.072, 0.082},
                         {0.12, 0.06, 0.066}, {0.21, 0.055, 0.058},  {0.25, 0, 0}};
    sculptor.loft(Paint::Body, {bone("chest"), {{neck.bone, 0, 0.07}}}, frame, throat, Detail::Medium);
    const Profile collar{{0.095, 0, 0}, {0.097, 0.068, 0.076}, {0.125, 0.065, 0.072}, {0.127, 0, 0}};
    sculptor.loft(Paint::Mark, {neck.bone}, frame, collar, Detail::Medium);
}

void sculpt_dog_head(Sculptor& sculptor, const Segment& head) {
    add_animal_head(sculptor, head.bone, head.frame(Vec3::UnitY()), head.length(), 0.078);
    const Profile ear{
        {0, 0, 0}, {0.02, 0.03, 0.016}, {0.055, 0.029, 0.014}, {0.095, 0.013, 0.007}, {0.11, 0, 0}};
    for (const Flank& flank : kFlanks) {
        const Frame frame(head.head + Vec3(0.035 * flank.sign, 0.035, 0.01), {0.35 * flank.sign, 1, -0.1},
                          {0.5 * flank.sign, 0, 1});
        sculptor.loft(flank.paint, {head.bone}, frame, ear, Detail::Low);
    }
}

void sculpt_dog_tail(Sculptor& sculptor, const Skeleton& skeleton) {
    const Segment base = segment_named(skeleton, "tail_01");
    const double step = base.length();
    Skin skin{base.bone};
    for (int i = 1; i < 4; ++i) skin.handovers.push_back({base.bone + i, i * step, step / 2});
    Profile tail{{-0.3 * step, 0, 0}};
    double along = 0;
    for (const double radius : {0.028, 0.028, 0.031, 0.033, 0.033, 0.03, 0.025, 0.016, 0.0}) {
        tail.push_back({along, radius, radius});
        along += step / 2;
    }
    sculptor.loft(Paint::Body, skin, base.frame(Vec3::UnitY()), tail, Detail::Medium);
}

void sculpt_dog_leg(Sculptor& sculptor, const Skeleton& skeleton, const DogLeg& leg, const Flank& flank) {
    const Segment upper = segment_named(skeleton, dog_leg_name(leg, "upper_", flank));
    Segment lower = segment_named(skeleton, dog_leg_name(leg, "lower_", flank));
    sculptor.ball(Paint::Joint, upper.bone, upper.head, 0.92 * leg.upper.near, Detail::Medium);
    add_limb(sculptor, flank.paint, upper, leg.upper, Detail::Medium);
    sculptor.ball(Paint::Joint, lower.bone, lower.head, 0.034, Detail::Medium);
    const Frame paw(lower.tail + Vec3(0, 0.021, leg.is_front ? 0.006 : 0.022), Vec3::UnitZ(), Vec3::UnitY());
    sculptor.egg(Paint::Joint, lower.bone, paw, {0.034, 0.046, 0.026}, Detail::Medium);
    lower.tail -= 0.015 * lower.direction();
    add_limb(sculptor, flank.paint, lower, {0.034, 0.033, 0.023}, Detail::Medium);
}

}  // namespace

Mannequin quadruped() {
    Skeleton skeleton = dog_skeleton();
    Sculptor sculptor;
    sculpt_dog_trunk(sculptor, skeleton);
    sculpt_dog_head(sculptor, segment_named(skeleton, "head"));
    sculpt_dog_tail(sculptor, skeleton);
    for (const DogLeg& leg : kDogLegs) {
        for (const Flank& flank : kFlanks) sculpt_dog_leg(sculptor, skeleton, leg, flank);
    }
    return {"quadruped", std::move(skeleton), std::move(sculptor).finish()};
}

}  // namespace animspec::figure
