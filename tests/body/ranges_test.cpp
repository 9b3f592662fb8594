#include "body/body.hpp"
#include "support/catch.hpp"
#include "support/humanoid.hpp"

namespace animspec::test {
namespace {

/// Standing, with one bone turned by its anatomical angles.
Pose standing_with(const Body& body, BoneIndex bone, const Vec3& angles_deg) {
    Pose pose = body.standing.pose;
    PoseEditor(body.skeleton(), pose).turn(bone, turn_of(body.standing.axes[bone], radians(1) * angles_deg));
    return pose;
}

}  // namespace

TEST_CASE("a joint's angles and its bone's rotation are each other's inverse") {
    const Body body = recognise_body(scrambled_humanoid({5, 90, 100}, {45, 20, 0.02}));
    REQUIRE(body.ranges.size() >= 19);
    Dice dice(3);
    for (const JointRange& joint : body.ranges) {
        Pose pose = body.standing.pose;
        const Vec3 angles = dice.point(1);
        pose[joint.bone].rotation = joint.rotation_for(angles, PoseView(body.skeleton(), pose));
        CHECK((joint.angles_in(PoseView(body.skeleton(), pose)) - angles).norm() < 1e-9);
    }
}

TEST_CASE("a range is the same on every rig, and mirrored on the left") {
    const Body plain = recognise_body(scrambled_humanoid());
    const Body other = recognise_body(scrambled_humanoid({2, 180, 0.01}, {45, 20, 0}));
    Dice dice(4);
    for (const JointRange& joint : plain.ranges) {
        const Role role = *plain.roles[joint.bone];
        const BoneIndex twin = other.bone(role.part, opposite(role.side));
        for (int i = 0; i < 20; ++i) {
            const Vec3 angles = dice.point(150);
            const Pose own = standing_with(plain, joint.bone, angles);
            const Pose mirrored = standing_with(other, twin, angles.cwiseProduct(Vec3(1, -1, -1)));
            CAPTURE(standard_name(role));
            CHECK(std::abs(beyond_range(plain, joint, PoseView(plain.skeleton(), own)) -
                           beyond_range(other, *range_of(other, twin),
                                        PoseView(other.skeleton(), mirrored))) < 1e-3);
        }
    }
}

TEST_CASE("an arm may go anywhere near overhead") {
    const Body body = recognise_body(scrambled_humanoid());
    const JointRange& shoulder = *range_of(body, body.bone(Part::UpperArm, Side::Right));
    for (const double pitch : {160, 175, 180, 190}) {
        for (const double roll : {-30, -10, 0}) {
            const Pose pose = standing_with(body, shoulder.bone, {pitch, 0, roll});
            CHECK(beyond_range(body, shoulder, PoseView(body.skeleton(), pose)) < 1e-9);
        }
    }
}

}  // namespace animspec::test
