#include "anim/error.hpp"

#include <algorithm>
#include <cmath>

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {

TEST_CASE("pose error is measured 10 cm out in the world, whatever the armature's scale") {
    const double scale = GENERATE(0.01, 1.0, -100.0);
    const Skeleton skeleton({{.rest = {.scale = Vec3::Constant(scale)}},
                             {.parent = 0, .rest = {.translation = Vec3(0, 1 / scale, 0)}}});
    Pose turned = skeleton.rest_pose();
    CHECK(pose_error(skeleton, turned, turned).bone == kNoBone);

    turned[0].rotation = turn_about(Vec3::UnitX(), 0.2);
    const PoseError error = pose_error(skeleton, skeleton.rest_pose(), turned);
    CHECK(error.bone == 1);
    CHECK_THAT(error.distance_m, near(2 * 1.1 * std::sin(0.1), 1e-9));
}

TEST_CASE("bone error is that of the worst point around the joint") {
    Dice dice(4);
    for (int i = 0; i < 30; ++i) {
        const Transform local{dice.rotation(), dice.point(1), Vec3::Ones() + dice.point(0.5)};
        const Transform nearby{local.rotation * from_rotation_vector(dice.point(0.1)),
                               local.translation + dice.point(0.005), local.scale + dice.point(0.05)};
        const WorldTransform wanted = WorldTransform{} * local;
        const WorldTransform found = WorldTransform{} * nearby;
        double worst = 0;
        for (int k = 0; k < 1000; ++k) {
            const Vec3 point = wanted.position + kSkinDistanceM * dice.direction();
            worst = std::max(worst, (found.point_to_world(wanted.point_to_local(point)) - point).norm());
        }
        CHECK_THAT(bone_error(wanted, found), near(worst, 0.02 * worst));
    }
}

}  // namespace animspec::test
