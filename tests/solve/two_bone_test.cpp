#include "solve/two_bone.hpp"

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {
namespace {

TwoBones random_two_bones(Dice& dice, double flexion) {
    const Vec3 along = dice.direction();
    const Vec3 hinge = any_perpendicular(along);
    const Vec3 root = dice.point(2);
    const Vec3 joint = root + dice.between(0.2, 0.6) * along;
    return {root, joint, joint + turn_about(hinge, flexion) * along * dice.between(0.2, 0.6), hinge};
}

TwoBones solved_two_bones(const TwoBones& limb, const Vec3& target) {
    const auto [bend, swing] = solve_two_bones(limb, target);
    const Vec3 joint = limb.root + swing * (limb.joint - limb.root);
    return {limb.root, joint, joint + swing * bend * (limb.tip - limb.joint), swing * limb.hinge};
}

}  // namespace

TEST_CASE("two bones hit a reachable target and bend the natural way") {
    Dice dice(11);
    for (int i = 0; i < 500; ++i) {
        const TwoBones limb = random_two_bones(dice, i % 2 == 0 ? 0 : dice.between(-0.3, 2.5));
        const Vec3 direction = dice.direction();
        const Vec3 target = limb.root + direction * dice.between(limb.span_at(kPi), limb.span_at(0));
        const TwoBones solved = solved_two_bones(limb, target);
        CHECK_THAT((solved.tip - target).norm(), near(0, 1e-7));
        CHECK(solved.flexion() >= 0);
    }
}

TEST_CASE("two bones stay finite at no distance, at full reach and beyond") {
    Dice dice(12);
    for (int i = 0; i < 100; ++i) {
        const TwoBones limb = random_two_bones(dice, dice.between(0, 1));
        const Vec3 direction = dice.direction();
        const double reach = limb.span_at(0);
        CHECK(solved_two_bones(limb, limb.root).tip.allFinite());
        for (const double span : {reach - 1e-7, reach, reach + 1e-7, 50 * reach}) {
            CHECK_THAT(
                (solved_two_bones(limb, limb.root + span * direction).tip - limb.root - reach * direction)
                    .norm(),
                near(0, 1e-6));
        }
    }
}

}  // namespace animspec::test
