#include "solve/hull.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {
namespace {

TEST_CASE("a hull's faces lie on it, face outward and close") {
    Dice dice(3);
    for (int round = 0; round < 10; ++round) {
        const Vec3 stretch(1, dice.between(0.05, 1), dice.between(0.05, 1));
        const Quat turn = dice.rotation();
        std::vector<Vec3> points(40);
        for (Vec3& point : points) point = Vec3(3, 1, 2) + turn * stretch.cwiseProduct(dice.point(1));
        const Hull hull(points, Mat3::Identity());
        Vec3 sum = Vec3::Zero();
        double area = 0;
        for (const std::vector<Vec3>& face : hull.faces()) {
            Vec3 normal = Vec3::Zero();
            for (std::size_t i = 2; i < face.size(); ++i)
                normal += (face[i - 1] - face[0]).cross(face[i] - face[0]);
            for (const Vec3& corner : face) CHECK_THAT(hull.depth(corner), near(0, 1e-4));
            CHECK(hull.depth(face[0] + 0.01 * normal.normalized()) < -0.009);
            sum += normal;
            area += normal.norm();
        }
        CHECK(sum.norm() < 1e-3 * area);
    }
}

}  // namespace
}  // namespace animspec::test
