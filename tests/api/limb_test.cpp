#include <algorithm>
#include <limits>

#include "animspec/api/animspec.hpp"
#include "api/internal.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::api {
namespace {

using test::has_text;
using test::near;

Vec3 point_of(const Vector& point) {
    return {point[0], point[1], point[2]};
}

Quat turn_of(const Rotation& turn) {
    return {turn[3], turn[0], turn[1], turn[2]};
}

double gap(const Vector& a, const Vector& b) {
    return (point_of(a) - point_of(b)).norm();
}

TEST_CASE("a straight limb bends toward its pole, into a 3-4-5 triangle") {
    const Limb leg{{0, 0, 0}, {0, -3, 0}, {0, -7, 0}};
    CHECK(gap(solve_two_bone(leg, {0, -5, 0}, Vector{0, 0, 9}).limb.joint, {0, -1.8, 2.4}) < 1e-9);
    CHECK(gap(solve_two_bone(leg, {0, -5, 0}, Vector{-1, 4, 0}).limb.joint, {-2.4, -1.8, 0}) < 1e-9);
    CHECK(gap(solve_two_bone(leg, {0, -5, 0}).limb.tip, {0, -5, 0}) < 1e-9);
}

TEST_CASE("without a pole that shows a side, a limb bends on the way it was bent") {
    const Limb leg{{0, 0, 0}, {0, -1.8, -2.4}, {0, -5, 0}};
    for (const std::optional<Vector>& pole : {std::optional<Vector>(), std::optional(Vector{0, -2, 0})}) {
        const Vector knee = solve_two_bone(leg, {0, -4, 0}, pole).limb.joint;
        CHECK_THAT(knee[0], near(0, 1e-9));
        CHECK(knee[2] < -2.4);
    }
}

TEST_CASE("any limb comes as near to its target as it can, by the turns that are returned") {
    test::Dice dice(9);
    for (int round = 0; round < 300; ++round) {
        const Vec3 root = dice.point(1);
        const Vec3 upper = dice.direction() * dice.between(0.2, 1);
        const Vec3 lower = round % 10 == 0 ? Vec3(upper * (round % 20 == 0 ? 0.7 : -0.7)) : dice.point(0.6);
        const Vec3 to_target = dice.point(1);
        const Vec3 to_pole = dice.point(2);
        const LimbSolution solved =
            solve_two_bone({as_array(root), as_array(root + upper), as_array(root + upper + lower)},
                           as_array(root + to_target), as_array(root + to_pole));

        const Vec3 line = to_target.normalized();
        const double span =
            std::clamp(to_target.norm(), std::abs(upper.norm() - lower.norm()), upper.norm() + lower.norm());
        const Vec3 joint = root + turn_of(solved.upper_turn) * upper;
        CHECK(gap(solved.limb.tip, as_array(root + span * line)) < 1e-6);
        CHECK(gap(solved.limb.joint, as_array(joint)) < 1e-9);
        CHECK(gap(solved.limb.tip, as_array(joint + turn_of(solved.lower_turn) * lower)) < 1e-9);
        const Vec3 side = across(joint - root, line);
        if (side.norm() > 1e-3) CHECK(angle_between(side, across(to_pole, line)) < 1e-6);
    }
}

TEST_CASE("a target at the root folds the limb") {
    const LimbSolution solved = solve_two_bone({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {0, 0, 0}, Vector{0, 1, 0});
    CHECK(gap(solved.limb.tip, {0, 0, 0}) < 1e-9);
    CHECK_THAT(gap(solved.limb.joint, {0, 0, 0}), near(1, 1e-9));
}

TEST_CASE("a limb that cannot be solved is refused") {
    const Limb arm{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    const Vector nowhere{0, std::numeric_limits<double>::quiet_NaN(), 0};
    CHECK_THROWS_WITH(solve_two_bone({arm.root, arm.root, arm.tip}, {1, 1, 0}), has_text("no length"));
    CHECK_THROWS_WITH(solve_two_bone(arm, nowhere), has_text("the target"));
    CHECK_THROWS_WITH(solve_two_bone(arm, {1, 1, 0}, nowhere), has_text("the pole"));
}

}  // namespace
}  // namespace animspec::api
