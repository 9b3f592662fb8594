#include "support/ik.hpp"

namespace animspec::test {
namespace {

const Vec3 kLeftShoulder(-0.2, 0, 1.45);

std::vector<Vec3> arc_around(const Vec3& centre, const Vec3& from, const Vec3& toward, double sweep_deg) {
    std::vector<Vec3> points;
    for (int i = 0; i <= 60; ++i)
        points.emplace_back(centre + std::cos(radians(sweep_deg * i / 60)) * from +
                            std::sin(radians(sweep_deg * i / 60)) * toward);
    return points;
}

}  // namespace

TEST_CASE("limbs hit random targets with their lengths kept, bending only the natural way about the hinge") {
    Dice dice(21);
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const Model model = scrambled_humanoid(
            {seed, 90.0 * static_cast<double>(seed), std::pow(10, dice.between(-2, 2)), seed == 6},
            {seed % 2 == 0 ? 0.0 : 50.0});
        const BakedSpec still("", model);
        std::vector<Vec3> hands;
        std::vector<Vec3> feet;
        for (int i = 0; i <= 60; ++i) {
            const double hand_span = dice.between(0.2, 0.539);
            const double foot_span = dice.between(0.2, 0.839);
            hands.emplace_back(still.rest("UpperArmL") + dice.direction() * hand_span);
            feet.emplace_back(still.rest("UpperLegR") + dice.direction() * foot_span);
        }
        const BakedSpec take(
            kLimbs + driving("ik_hand_L=" + path_through(hands) + ", ik_foot_R=" + path_through(feet)),
            model);
        for (int frame = 0; frame <= 60; ++frame) {
            REQUIRE(distance(take.at("HandL", frame), hands[frame]) < 1e-7);
            REQUIRE(distance(take.at("FootR", frame), feet[frame]) < 1e-7);
            REQUIRE_THAT(distance(take.at("LowerArmL", frame), take.at("HandL", frame)), near(0.26, 1e-9));
            REQUIRE_THAT(distance(take.at("UpperLegR", frame), take.at("LowerLegR", frame)),
                         near(0.42, 1e-9));
            for (const char* hinge : {"LowerArmL", "LowerLegR"}) {
                const double turned = degrees(angle_between(take.pose(frame)[take.bone(hinge)].rotation,
                                                            model.skeleton[take.bone(hinge)].rest.rotation));
                REQUIRE_THAT(take.pitch(hinge, frame), near(turned, 1e-6));
            }
        }
    }
}

TEST_CASE("a limb stays finite at no distance, at full reach and beyond") {
    std::vector<Vec3> points;
    for (const double span : {0.0, 0.54 - 1e-7, 0.54, 0.54 + 1e-7, 30.0})
        points.emplace_back(kLeftShoulder + span * kForward);
    const BakedSpec take(kLimbs + driving("ik_hand_L=" + path_through(points)), scrambled_humanoid());
    for (int frame = 0; frame <= 60; ++frame) REQUIRE(take.at("HandL", frame).allFinite());
    for (const int frame : {15, 30, 45, 60}) CHECK(distance(take.at("HandL", frame), points[2]) < 1e-6);
}

TEST_CASE("an arm does not flip as its target passes overhead or through the pole") {
    const std::string overhead =
        "ik_hand_L=" + path_through(arc_around(kLeftShoulder, -0.4 * kUp, 0.4 * kForward, 240));
    CHECK(largest_turn(BakedSpec(kLimbs + driving(overhead), scrambled_humanoid()), "UpperArmL") < 10);
    const BakedSpec poled(
        kLimbs + driving(overhead + ", pole_elbow_L=" + path_through({kLeftShoulder + kForward})),
        scrambled_humanoid());
    CHECK(largest_turn(poled, "UpperArmL") < 10);
}

TEST_CASE("a knee points at its pole, turned further by the pole angle") {
    const std::string foot = "ik_foot_L=" + path_through({{-0.1, 0, 0.3}});
    const BakedSpec keyed(kLimbs + driving(foot + ", pole_knee_L=" + path_through({{-1, 0, 0.6}})));
    CHECK(angle_between(keyed.at("LowerLegL", 0) - Vec3(-0.1, 0, 0.61), -kRight) < 1e-6);
    const BakedSpec offset(
        "rig_setup=dict(ik_chains=[dict(name='foot_L', bones=['UpperLegL', 'LowerLegL'], "
        "pole=dict(offset=[0, 1, 0], angle=1.5707963))]), " +
        driving(foot));
    CHECK(angle_between(offset.at("LowerLegL", 0) - Vec3(-0.1, 0, 0.61), kRight) < 1e-6);
}

TEST_CASE("soften eases into full reach, and stretch goes past it up to its limit") {
    const auto reach = [](const std::string& options, double span) {
        const BakedSpec take("rig_setup=dict(ik_chains=[dict(name='a', bones=['UpperArmL', 'LowerArmL'], " +
                                 options + ")]), " +
                                 driving("ik_a=" + path_through({kLeftShoulder + span * kForward})),
                             scrambled_humanoid({2, 0, 0.01}));
        return distance(take.at("HandL", 0), kLeftShoulder);
    };
    CHECK_THAT(reach("soften=0.1", 0.54), near(0.54 - 0.054 / std::exp(1), 1e-9));
    CHECK_THAT(reach("stretch=dict(enabled=True, limit=1.2)", 0.6), near(0.6, 1e-9));
    CHECK_THAT(reach("stretch=dict(enabled=True, limit=1.2)", 2), near(0.648, 1e-9));
    CHECK_THAT(reach("stretch=dict(enabled=False, limit=1.2)", 2), near(0.54, 1e-9));
}

TEST_CASE("a limb is solved across its twist bones, listed or not") {
    Joints joints = humanoid_joints();
    const auto elbow = std::find_if(joints.begin(), joints.end(),
                                    [](const Joint& joint) { return joint.name == "mixamorig:LeftForeArm"; });
    elbow->parent = "LeftArmTwist";
    joints.insert(elbow, {"LeftArmTwist", "mixamorig:LeftArm", {0.34, 1.45, 0}});
    for (const std::string twist : {"", "'LeftArmTwist', "}) {
        const BakedSpec take("rig_setup=dict(ik_chains=[dict(name='a', bones=['UpperArmL', " + twist +
                                 "'LowerArmL'])]), " + driving("ik_a=" + path_through({{-0.3, 0.3, 1.3}})),
                             scrambled_model(joints));
        CHECK(distance(take.at("HandL", 0), {-0.3, 0.3, 1.3}) < 1e-7);
        CHECK_THAT(distance(take.at("UpperArmL", 0), take.at("LowerArmL", 0)), near(0.28, 1e-9));
    }
}

TEST_CASE("ikfk and ikfk_blend hand a limb over to its pose") {
    const std::string kick = "legs((50, 60), (0, 0))";
    const Vec3 posed = BakedSpec("**keyed((0, " + kick + "))").at("FootL", 0);
    const BakedSpec take(kLimbs + "poses={'p': " + kick +
                         "}, phases=[dict(frames=[0, 60], pose='p', ik_targets=dict(ik_foot_L=" +
                         path_through({{-0.1, 0, 0.1}}) +
                         "), ikfk_blend=dict(leg_L=[dict(frame=0, value=1), dict(frame=60, value=0)]))]");
    CHECK(distance(take.at("FootL", 0), {-0.1, 0, 0.1}) < 1e-7);
    CHECK(distance(take.at("FootL", 60), posed) < 1e-7);
    CHECK(take.largest_step("FootL") < 0.01);
    CHECK(distance(BakedSpec(kLimbs + driving("ik_foot_L=" + path_through({{0, 0, 0}}, "ikfk=0"), kick))
                       .at("FootL", 9),
                   posed) < 1e-7);
}

TEST_CASE("a hand rides on the other, even when that one is driven too") {
    const BakedSpec take(kLimbs + driving("ik_hand_L=dict(relative_to='HandR', keys=" +
                                          path_through({{-0.1, 0, 0}}, "rotation={}") +
                                          "), ik_hand_R=" + path_through({{0.1, 0.3, 1.2}, {0, 0.35, 1.4}})));
    for (int frame = 0; frame <= 60; frame += 10) {
        CHECK(distance(take.at("HandL", frame) - take.at("HandR", frame),
                       take.carried("HandR", -0.1 * kRight, frame)) < 1e-7);
        CHECK(distance(take.carried("HandL", kUp, frame), take.carried("HandR", kUp, frame)) < 1e-7);
    }
}

TEST_CASE("a target may be an offset from rest, and turns its hand about the character's axes") {
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take(
            kLimbs + "conventions=dict(neutral='rest'), " +
                driving("ik_foot_L=dict(from_rest=True, keys=" + path_through({{0, 0.1, 0.2}}) +
                        "), ik_hand_R=" + path_through({{0.2, 0.3, 1.2}}, "rotation=dict(pitch=90)")),
            model);
        CHECK(distance(take.at("FootL", 0) - take.rest("FootL"), {0, 0.1, 0.2}) < 1e-7);
        CHECK(distance(take.carried("HandR", kForward, 0), kUp) < 1e-7);
    }
}

TEST_CASE("a looping target leads back to its first key") {
    const BakedSpec take(kLimbs + "loop=True, " +
                         driving("ik_hand_L=[dict(frame=10, location=[-0.2, 0.2, 1.2]), dict(frame=50, "
                                 "location=[-0.2, 0.4, 1.2])]"));
    CHECK_THAT(take.at("HandL", 0).y(), near(0.3, 1e-7));
    CHECK_THAT(take.at("HandL", 55).y(), near(0.35, 1e-7));
    CHECK(take.baked.clip.snaps().empty());
}

TEST_CASE("local axes give positions in Blender's world") {
    const BakedSpec take(kLimbs + "conventions=dict(axes='local'), " +
                         driving("ik_hand_L=" + path_through({{0.3, -0.3, 1.2}})));
    CHECK(distance(take.world("HandL", 0).position, {0.3, 1.2, 0.3}) < 1e-7);
}

TEST_CASE("hints turn presets on") {
    const Vec3 goal(0.2, 0.3, 1.2);
    for (const std::string hints : {"hands='target_position'", "mode='humanoid', chains=dict(arms=True)"}) {
        CHECK(distance(
                  BakedSpec("ik_hints=dict(" + hints + "), " + driving("ik_hand_R=" + path_through({goal})))
                      .at("HandR", 0),
                  goal) < 1e-7);
    }
    const BakedSpec one_bone(
        "ik_hints=dict(mode='spider', legs=['j0']), " + driving("ik_j0=" + path_through({{1, 0, 1}})),
        rope(1));
    CHECK(distance(one_bone.at("j1", 0), {0.2, 0, 1}) < 1e-7);
}

}  // namespace animspec::test
