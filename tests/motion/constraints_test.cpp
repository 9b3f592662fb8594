#include "support/ik.hpp"

namespace animspec::test {
namespace {

void check_constrained(const std::string& constraint, const std::string& bone, const std::string& posed,
                       const std::string& wanted) {
    const Model model = scrambled_humanoid({7});
    const BakedSpec take("rig_setup=dict(constraints=[dict(bone='" + bone + "', " + constraint +
                             ")]), **keyed((0, {'" + bone + "': dict(" + posed + ")}))",
                         model);
    const BakedSpec plain("**keyed((0, {'" + bone + "': dict(" + wanted + ")}))", model);
    INFO(constraint);
    CHECK(angle_between(take.world(bone, 0).rotation, plain.world(bone, 0).rotation) < 1e-7);
}

}  // namespace

TEST_CASE("angles are recovered from a turn, for axes of either hand") {
    Dice dice(51);
    for (int i = 0; i < 200; ++i) {
        TurnAxes axes = dice.rotation() * TurnAxes{};
        if (i % 2 == 1) axes.roll = -axes.roll;
        const Quat turn = dice.rotation();
        CHECK(angle_between(turn_of(axes, angles_of(axes, turn)), turn) < 1e-7);
        const Vec3 angles = dice.point(1.2);
        CHECK(distance(angles_of(axes, turn_of(axes, angles)), angles) < 1e-7);
    }
}

TEST_CASE("each kind of constraint holds its bone") {
    check_constrained("type='hinge', limits=[0, 90]", "LowerArmL", "pitch=130, roll=20", "pitch=90");
    check_constrained("type='hinge', limits=[0, 160]", "LowerLegL", "pitch=200", "pitch=160");
    check_constrained("type='ball', limits=dict(pitch=[-20, 20], yaw=[-120, 120])", "Head",
                      "pitch=40, yaw=110, roll=5", "pitch=20, yaw=110, roll=5");
    check_constrained("type='planar', plane_normal=[0, 0, 1], limits=[-30, 30]", "Head", "yaw=50", "yaw=30");
    check_constrained("type='planar', plane_normal='Z'", "Spine", "pitch=20, roll=50", "roll=50");
    check_constrained("type='soft', stiffness=0.25, rest_pose=dict(pitch=20)", "Spine", "pitch=60",
                      "pitch=50");
}

TEST_CASE("a soft constraint draws toward a pose that is mirrored or based on another") {
    for (const std::string pose : {"mirrored", "based"}) {
        const BakedSpec take(
            R"(poses=dict(left={'LowerArmL': dict(pitch=60)}, mirrored=dict(mirror='left'), based=dict(base='mirrored')),
            rig_setup=dict(constraints=[dict(bone='LowerArmR', type='soft', stiffness=0.5, rest_pose=')" +
            pose + "')])");
        CHECK_THAT(take.pitch("LowerArmR", 0), near(30, 1e-6));
    }
}

TEST_CASE("a hinge bounds IK, and a preset's range leaves a pose alone") {
    const BakedSpec take(
        "rig_setup=dict(presets=dict(humanoid_arms=True), constraints=[dict(bone='LowerArmL', type='hinge', "
        "limits=[0, 60])]), " +
        driving("ik_hand_L=" + path_through({{-0.2, 0.2, 1.44}}), "{'LowerArmR': dict(pitch=170)}"));
    CHECK_THAT(take.pitch("LowerArmL", 0), near(60, 1e-6));
    CHECK(angle_between(take.at("HandL", 0) - take.at("UpperArmL", 0), kForward) < 1e-5);
    CHECK_THAT(take.pitch("LowerArmR", 0), near(170, 1e-6));
}

TEST_CASE(
    "a forearm takes a share of its hand's twist, past half a turn too, and leaves the hand as it was") {
    const std::string pose = "**keyed((0, {}), (60, {'HandL': dict(yaw=240)}))";
    const BakedSpec take("rig_setup=dict(twist_bones=[dict(source='HandL', target='LowerArmL')]), " + pose,
                         scrambled_humanoid());
    const BakedSpec twisted("**keyed((0, {'LowerArmL': dict(yaw=120)}))", scrambled_humanoid());
    CHECK(angle_between(take.world("LowerArmL", 60).rotation, twisted.world("LowerArmL", 0).rotation) < 1e-7);
    CHECK(angle_between(take.world("HandL", 60).rotation,
                        BakedSpec(pose, scrambled_humanoid()).world("HandL", 60).rotation) < 1e-7);
}

}  // namespace animspec::test
