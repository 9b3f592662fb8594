// Local X is every bone's hinge. +X lifts an upper leg and bends a lower leg further.
#include <cmath>

#include "body/builtin/figures.hpp"

namespace animspec::figure {
namespace {

constexpr double kSpiderBodyHeight = 0.2;

struct SpiderLeg {
    const char* prefix;
    double bearing_deg;  ///< From straight ahead.
};

constexpr std::array<SpiderLeg, 4> kSpiderLegs{{
    {"leg_front_", 36},
    {"leg_mid_front_", 72},
    {"leg_mid_back_", 106},
    {"leg_back_", 140},
}};

std::string spider_leg_name(const SpiderLeg& leg, const char* part, const Flank& flank) {
    return std::string(leg.prefix) + part + flank.letter;
}

void lay_out_spider_leg(std::vector<BoneLayout>& bones, int body, const SpiderLeg& leg, const Flank& flank) {
    const double bearing = radians(leg.bearing_deg);
    const Vec3 outward(std::sin(bearing) * flank.sign, 0, std::cos(bearing));
    const auto at = [&outward](double out, double up) -> Vec3 { return out * outward + up * Vec3::UnitY(); };
    const Vec3 lifts = outward.cross(Vec3::UnitY());
    const int upper = add_bone(bones, {spider_leg_name(leg, "upper_", flank), body,
                                       at(0.1, kSpiderBodyHeight), at(0.31, 0.37), lifts});
    const int lower = extend_chain(bones, upper, spider_leg_name(leg, "lower_", flank), at(0.52, 0));
    bones[lower].hinge = -lifts;
}

Skeleton spider_skeleton() {
    constexpr double kY = kSpiderBodyHeight;
    std::vector<BoneLayout> bones;
    const int root = add_bone(bones, {"root", -1, {0, 0, 0}, {0, 0.1, 0}});
    const int body = add_bone(bones, {"body", root, {0, kY, 0}, {0, kY, 0.1}, Vec3::UnitX()});
    extend_chain(bones, body, "head", {0, kY, 0.21});
    add_bone(bones, {"abdomen", body, {0, kY + 0.01, -0.09}, {0, kY + 0.08, -0.41}, Vec3::UnitX()});
    for (const SpiderLeg& leg : kSpiderLegs) {
        for (const Flank& flank : kFlanks) lay_out_spider_leg(bones, body, leg, flank);
    }
    return lay_out_skeleton(bones);
}

void sculpt_spider_head(Sculptor& sculptor, const Segment& head) {
    const Frame frame(head.head + Vec3(0, 0.012, 0.045), Vec3::UnitZ(), Vec3::UnitY());
    sculptor.egg(Paint::Body, head.bone, frame, {0.062, 0.065, 0.052}, Detail::High);
    const Profile fang{{0, 0, 0}, {0.012, 0.014, 0.014}, {0.04, 0.011, 0.011, 0.006}, {0.075, 0, 0, -0.004}};
    for (const Flank& flank : kFlanks) {
        const auto at = [&](double x, double y, double z) -> Vec3 {
            return frame.origin + Vec3(x * flank.sign, y, z);
        };
        sculptor.ball(Paint::Joint, head.bone, at(0.02, 0.016, 0.051), 0.016, Detail::Low);
        sculptor.ball(Paint::Joint, head.bone, at(0.043, 0.023, 0.03), 0.01, Detail::Low);
        sculptor.loft(Paint::Mark, {head.bone}, {at(0.021, -0.012, 0.042), {0, -1, 0.5}, Vec3::UnitZ()}, fang,
                      Detail::Low);
    }
}

void sculpt_spider_trunk(Sculptor& sculptor, const Skeleton& skeleton) {
    const Segment body = segment_named(skeleton, "body");
    sculptor.egg(Paint::Body, body.bone, body.frame(Vec3::UnitY()), {0.102, 0.122, 0.066}, Detail::High);
    const Segment abdomen = segment_named(skeleton, "abdomen");
    const Frame frame = abdomen.frame(Vec3::UnitY());
    const Profile bulb{{0, 0, 0},          {0.04, 0.35, 0.35}, {0.14, 0.66, 0.66},
                       {0.3, 0.91, 0.91},  {0.5, 1, 1},        {0.68, 0.92, 0.92},
                       {0.84, 0.68, 0.68}, {0.95, 0.36, 0.36}, {1, 0, 0}};
    sculptor.loft(Paint::Body, {abdomen.bone}, frame, scaled(bulb, abdomen.length(), 0.12, 0.108),
                  Detail::High);
    add_badge(sculptor, abdomen.bone, {frame.point(0, abdomen.length() / 2, 0.104), frame.front, frame.axis},
              0.05);
}

void sculpt_spider_leg(Sculptor& sculptor, const Skeleton& skeleton, const SpiderLeg& leg,
                       const Flank& flank) {
    const Segment upper = segment_named(skeleton, spider_leg_name(leg, "upper_", flank));
    const Segment lower = segment_named(skeleton, spider_leg_name(leg, "lower_", flank));
    sculptor.ball(Paint::Joint, upper.bone, upper.head, 0.023, Detail::Low);
    add_limb(sculptor, flank.paint, upper, {0.019, 0.023, 0.017}, Detail::Low);
    sculptor.ball(Paint::Joint, lower.bone, lower.head, 0.02, Detail::Low);
    const Profile spike{{0, 0, 0},          {0.025, 0.75, 0.75}, {0.08, 0.95, 0.95}, {0.25, 1, 1},
                        {0.65, 0.66, 0.66}, {0.97, 0.25, 0.25},  {1, 0, 0}};
    sculptor.loft(flank.paint, {lower.bone}, lower.frame(Vec3::UnitY()),
                  scaled(spike, lower.length(), 0.019, 0.019), Detail::Low);
}

}  // namespace

Mannequin spider() {
    Skeleton skeleton = spider_skeleton();
    Sculptor sculptor;
    sculpt_spider_trunk(sculptor, skeleton);
    sculpt_spider_head(sculptor, segment_named(skeleton, "head"));
    for (const SpiderLeg& leg : kSpiderLegs) {
        for (const Flank& flank : kFlanks) sculpt_spider_leg(sculptor, skeleton, leg, flank);
    }
    return {"spider", std::move(skeleton), std::move(sculptor).finish()};
}

}  // namespace animspec::figure
