// A snake 2 m long, lying straight. All of it behind the hips is its tail.
#include <cmath>

#include "body/builtin/figures.hpp"

namespace animspec::figure {
namespace {

constexpr int kSnakeTailBones = 20;
constexpr double kSnakeStep = 0.085;
constexpr double kSnakeRadius = 0.04;

Skeleton snake_skeleton() {
    const auto at = [](double steps) { return Vec3(0, kSnakeRadius, steps * kSnakeStep); };
    std::vector<BoneLayout> bones;
    const int root = add_bone(bones, {"root", -1, {0, 0, 0}, {0, 0.1, 0}});
    const int hips = add_bone(bones, {"hips", root, at(0), at(1), Vec3::UnitX()});
    const int neck = extend_chain(bones, extend_chain(bones, hips, "spine", at(2)), "neck", at(3));
    const int head = extend_chain(bones, neck, "head", at(4.4));
    add_bone(bones, {"jaw", head, at(3.1) - Vec3(0, 0.016, 0), at(4.3) - Vec3(0, 0.016, 0), Vec3::UnitX()});
    std::vector<Vec3> tail;
    for (int i = 0; i <= kSnakeTailBones; ++i) tail.push_back(at(-i));
    add_numbered_chain(bones, hips, "tail_", tail);
    return lay_out_skeleton(bones);
}

}  // namespace

Mannequin snake() {
    Skeleton skeleton = snake_skeleton();
    const auto bone = [&skeleton](std::string_view name) { return segment_named(skeleton, name).bone; };
    Sculptor sculptor;
    add_tube(sculptor, Paint::Body, skeleton, bone("hips"),
             {{kSnakeRadius, kSnakeRadius}, {0.037, 0.037}, {0.032, 0.032}, {0.027, 0.026}});
    std::vector<Eigen::Vector2d> radii;
    for (int i = 0; i <= kSnakeTailBones; ++i)
        radii.emplace_back(Eigen::Vector2d::Constant(
            kSnakeRadius * (1 - 0.88 * std::pow(static_cast<double>(i) / kSnakeTailBones, 3))));
    add_tube(sculptor, Paint::Body, skeleton, bone("tail_1"), radii);
    for (int i = 0; i < kSnakeTailBones; i += 2) {
        const Segment own(skeleton, bone("tail_1") + i);
        add_badge(sculptor, own.bone,
                  {(own.head + own.tail) / 2 + Vec3(0, radii[i + 1].y(), 0), Vec3::UnitY(), Vec3::UnitZ()},
                  0.55 * radii[i].x());
    }
    const Segment head = segment_named(skeleton, "head");
    const Frame frame = head.frame(Vec3::UnitY());
    sculptor.loft(Paint::Body, {head.bone}, frame,
                  {{-0.015, 0, 0},
                   {0, 0.03, 0.024},
                   {0.035, 0.042, 0.024, 0.006},
                   {0.1, 0.026, 0.015, 0.003},
                   {0.122, 0, 0}},
                  Detail::Medium);
    add_limb(sculptor, Paint::Joint, segment_named(skeleton, "jaw"), {0.02, 0.018, 0.01}, Detail::Low);
    for (const Flank& flank : kFlanks)
        sculptor.ball(flank.paint, head.bone, frame.point(0.026 * flank.sign, 0.07, 0.016), 0.009,
                      Detail::Low);
    return {"snake", std::move(skeleton), std::move(sculptor).finish()};
}

}  // namespace animspec::figure
