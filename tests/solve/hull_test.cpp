#include "solve/hull.hpp"

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {

TEST_CASE("a hull is close round an ellipsoid of any proportions, however it lies") {
    Dice dice(GENERATE(1, 2, 3));
    const Vec3 radii = GENERATE(Vec3(1, 1, 1), Vec3(1, 0.1, 0.1), Vec3(1, 0.8, 0.06));
    const Quat turn = dice.rotation();
    const auto on_surface = [&] { return Vec3(turn * radii.cwiseProduct(dice.rotation() * Vec3::UnitX())); };
    std::vector<Vec3> points(3000);
    std::generate(points.begin(), points.end(), on_surface);
    const Hull hull(points, Mat3::Identity());
    for (int i = 0; i < 100; ++i) {
        CHECK(hull.depth(points[i]) > -1e-6);
        CHECK(hull.depth(1.12 * points[i]) < 0);
        CHECK(hull.way_out(points[i]).dot(points[i]) > 0);
        CHECK(hull.depth_in_box(points[i]) >= hull.depth(points[i]) - 1e-6);
    }
    CHECK_THAT(hull.depth(Vec3::Zero()), near(radii.minCoeff(), 0.02));
}

TEST_CASE("a box's hull is the box") {
    std::vector<Vec3> corners;
    for (const double x : {-1.0, 1.0})
        corners.insert(corners.end(), {{x, -2, -3}, {x, 2, -3}, {x, -2, 3}, {x, 2, 3}});
    const Hull hull(corners, Mat3::Identity());
    CHECK_THAT(hull.depth({0.5, 0.1, 0.1}), near(0.5, 1e-6));
    CHECK_THAT(hull.exit_along(Vec3::Zero(), Vec3::UnitY()), near(2, 1e-5));
    CHECK(hull.exit_along({5, 0, 0}, Vec3::UnitY()) < 0);
}

}  // namespace animspec::test
