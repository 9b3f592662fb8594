// The humanoid's fingers, and the hand that bends with them. Lengths are in metres.
#include "body/builtin/figures.hpp"

namespace animspec::figure {
namespace {

/// Places are toward the fingertips, the thumb's side and the palm, from the wrist.
struct DigitPlan {
    const char* name;
    std::array<double, 3> base;
    std::array<double, 3> way;
    std::array<double, 3> lengths;
    double radius;
};

/// The knuckles lie evenly about the hand's line, since its axes are read from them.
constexpr std::array<DigitPlan, 5> kDigitPlans{{
    {"Thumb", {0.024, 0.02, 0.008}, {0.72, 0.62, 0.3}, {0.042, 0.031, 0.026}, 0.0115},
    {"Index", {0.093, 0.03, 0}, {1, 0, 0}, {0.037, 0.023, 0.02}, 0.0098},
    {"Middle", {0.095, 0.01, 0}, {1, 0, 0}, {0.04, 0.025, 0.02}, 0.01},
    {"Ring", {0.093, -0.01, 0}, {1, 0, 0}, {0.037, 0.023, 0.02}, 0.0097},
    {"Little", {0.087, -0.03, 0}, {1, 0, 0}, {0.029, 0.019, 0.018}, 0.009},
}};

std::string digit_name(const DigitPlan& plan, int joint, const Flank& flank) {
    return plan.name + std::to_string(joint + 1) + flank.letter;
}

Vec3 palm_facing(const Vec3& along, const Flank& flank) {
    return flank.sign * along.cross(Vec3::UnitZ());
}

/// A ring on each side of a joint keeps the finger's thickness in a fist.
void sculpt_digit(Sculptor& sculptor, const Skeleton& skeleton, const DigitPlan& plan, const Flank& flank,
                  const Vec3& palm) {
    const Segment first = segment_named(skeleton, digit_name(plan, 0, flank));
    double radius = plan.radius;
    const double base = &plan == kDigitPlans.data() ? 1.5 * radius : 1.1 * radius;
    Profile profile{{-base, 0, 0}, {-0.3 * base, base, base}};
    Skin skin{first.bone};
    double along = plan.lengths[0];
    for (int joint = 1; joint < 3; ++joint) {
        for (const double side : {-0.55, 0.55}) profile.push_back({along + side * radius, radius, radius});
        skin.handovers.push_back({first.bone + joint, along, 0.5 * radius});
        along += plan.lengths[joint];
        radius *= 0.93;
    }
    profile.push_back({along - 0.45 * radius, 0.9 * radius, 0.85 * radius});
    profile.push_back({along, 0, 0});
    sculptor.loft(flank.paint, skin, first.frame(palm), profile, Detail::Least);
}

}  // namespace

void lay_out_human_fingers(std::vector<BoneLayout>& bones, int hand, const Flank& flank) {
    const Vec3 wrist = bones[hand].head;
    const Vec3 along = (bones[hand].tail - wrist).normalized();
    const Vec3 palm = palm_facing(along, flank);
    const auto in_world = [&](const std::array<double, 3>& place) -> Vec3 {
        return place[0] * along + place[1] * Vec3::UnitZ() + place[2] * palm;
    };
    for (const DigitPlan& plan : kDigitPlans) {
        const Vec3 way = in_world(plan.way).normalized();
        const Vec3 base = wrist + in_world(plan.base);
        int bone = add_bone(
            bones, {digit_name(plan, 0, flank), hand, base, base + plan.lengths[0] * way, way.cross(palm)});
        for (int joint = 1; joint < 3; ++joint)
            bone = extend_chain(bones, bone, digit_name(plan, joint, flank),
                                bones[bone].tail + plan.lengths[joint] * way);
    }
}

void sculpt_human_hand(Sculptor& sculptor, const Skeleton& skeleton, const Flank& flank) {
    const Segment hand = segment_named(skeleton, std::string("Hand") + flank.letter);
    const Vec3 palm = palm_facing(hand.direction(), flank);
    const Profile flat{
        {0.007, 0, 0}, {0.016, 0.026, 0.016}, {0.048, 0.041, 0.019}, {0.088, 0.044, 0.014}, {0.099, 0, 0}};
    sculptor.ball(Paint::Joint, hand.bone, hand.head, 0.025, Detail::Low);
    sculptor.loft(flank.paint, {hand.bone}, hand.frame(palm), flat, Detail::Medium);
    for (const DigitPlan& plan : kDigitPlans) sculpt_digit(sculptor, skeleton, plan, flank, palm);
}

}  // namespace animspec::figure
