#include "anim/math.hpp"

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {

TEST_CASE("turn_between takes one direction to the other, opposite ones too") {
    Dice dice(1);
    for (int i = 0; i < 200; ++i) {
        const Vec3 from = dice.direction();
        const Vec3 to = i % 4 == 0 ? Vec3(-from) : dice.direction();
        CHECK_THAT((turn_between(3 * from, 0.2 * to) * from - to).norm(), near(0, 1e-7));
    }
}

TEST_CASE("turn_between with sides recovers a whole rotation") {
    Dice dice(2);
    for (int i = 0; i < 200; ++i) {
        const Quat turn = dice.rotation();
        const Vec3 along = dice.direction();
        const Vec3 side = any_perpendicular(along) + 0.3 * along;
        CHECK_THAT(angle_between(turn_between(along, side, turn * along, turn * side), turn), near(0, 1e-7));
    }
}

TEST_CASE("rotation vectors round-trip and ignore a quaternion's sign") {
    Dice dice(3);
    for (int i = 0; i < 100; ++i) {
        const Quat turn = dice.rotation();
        CHECK_THAT(angle_between(from_rotation_vector(rotation_vector(turn)), turn), near(0, 1e-9));
        CHECK(rotation_vector(Quat(-turn.coeffs())).isApprox(rotation_vector(turn)));
    }
}

TEST_CASE("twist_angle sees only the part about its axis") {
    const Quat turn = turn_about(Vec3::UnitX(), 0.7) * turn_about(Vec3::UnitY(), -1.2);
    CHECK_THAT(twist_angle(turn, Vec3::UnitY()), near(-1.2, 1e-12));
}

}  // namespace animspec::test
