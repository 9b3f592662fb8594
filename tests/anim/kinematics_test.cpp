#include "anim/kinematics.hpp"

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec::test {
namespace {

/// A scaled root with a chain of three bones, and one more bone beside that chain.
Skeleton forked_skeleton(Dice& dice, const Vec3& root_scale) {
    std::vector<Bone> bones;
    for (const BoneIndex parent : {kNoBone, 0, 1, 2, 0})
        bones.push_back({.parent = parent, .rest = {dice.rotation(), dice.point(1)}});
    bones[0].rest.scale = root_scale;
    return Skeleton(bones);
}

}  // namespace

TEST_CASE("a parent scales, then turns, then moves its child") {
    const Skeleton skeleton({{.rest = {turn_about(Vec3::UnitZ(), kPi / 2), Vec3(5, 0, 0), Vec3(2, 3, 1)}},
                             {.parent = 0, .rest = {.translation = Vec3(1, 1, 0)}}});
    CHECK_THAT((world_pose(skeleton, skeleton.rest_pose())[1].position - Vec3(2, 2, 0)).norm(),
               near(0, 1e-12));
}

TEST_CASE("a pose view agrees with the whole world pose, also after it turns to another moment") {
    Dice dice(1);
    const Skeleton skeleton = forked_skeleton(dice, Vec3(1, 2, -3));
    Clip clip(skeleton.rest_pose(), 1);
    PoseView view(skeleton, clip);
    CHECK(view.position(3) == skeleton.rest_position(3));
    Pose other = skeleton.rest_pose();
    other[1].rotation = dice.rotation();
    clip.set_pose({1}, other);
    view.go_to({1});
    CHECK(view.position(3) == world_pose(skeleton, other)[3].position);
    CHECK(view.position(kNoBone) == Vec3::Zero());
}

TEST_CASE("edits in world space hold under scaled and mirrored parents") {
    Dice dice(2);
    const Vec3 scale =
        GENERATE(Vec3(1, 1, 1), Vec3(0.01, 0.01, 0.01), Vec3(-2, 2, 2), Vec3(1, -1, -1), Vec3(-1, -1, -1));
    const Skeleton skeleton = forked_skeleton(dice, scale);
    Pose pose = skeleton.rest_pose();
    PoseEditor editor(skeleton, pose);
    const Vec3 joint = editor.position(1);
    const Vec3 tip = editor.position(3);

    const Quat turn = dice.rotation();
    editor.turn(1, turn);
    CHECK_THAT((editor.position(3) - joint - turn * (tip - joint)).norm(), near(0, 1e-12));

    editor.move(1, Vec3(0.1, 0.2, 0.3));
    CHECK_THAT((editor.position(1) - joint - Vec3(0.1, 0.2, 0.3)).norm(), near(0, 1e-12));

    editor.set_world_rotation(2, turn);
    CHECK_THAT(angle_between(editor.world(2).rotation, turn), near(0, 1e-12));
    CHECK(editor.position(4) == skeleton.rest_position(4));
}

TEST_CASE("a skeleton knows its subtrees") {
    Dice dice(3);
    const Skeleton skeleton = forked_skeleton(dice, Vec3::Ones());
    CHECK(skeleton.carries(1, 3));
    CHECK_FALSE(skeleton.carries(1, 4));
    CHECK(skeleton.common_ancestor(3, 4) == 0);
    CHECK(skeleton.common_ancestor(3, 2) == 2);
}

TEST_CASE("depth-first order leaves out cycles") {
    CHECK(depth_first_order({2, -1, 1, 4, 3, 1}) == std::vector<int>{1, 2, 0, 5});
}

TEST_CASE("a scale of nearly 0 flattens a bone's space as 0 does") {
    const auto under_scale = [](double scale) {
        return (WorldTransform{} * Transform{.scale = {1, 1, scale}}).vector_to_local({0, 0, 1});
    };
    CHECK_THAT(under_scale(1e-6).z(), near(1e6, 1e-3));
    for (const double scale : {0.0, 5e-324, 1e-160, 1e-40}) CHECK(under_scale(scale).isZero(0));
}

}  // namespace animspec::test
