#include "support/ik.hpp"

namespace animspec::test {

TEST_CASE("a long chain hits random targets with its lengths kept") {
    Dice dice(31);
    for (const int bones : {3, 5, 12}) {
        std::vector<Vec3> points;
        for (int i = 0; i <= 60; ++i) {
            const double span = dice.between(0.1, 0.999) * 0.2 * bones;
            points.emplace_back(kUp + dice.direction() * span);
        }
        const BakedSpec take(rope_chain(bones) + driving("ik_rope=" + path_through(points)),
                             rope(bones, {static_cast<std::uint64_t>(bones), 0, 0.01}));
        for (int frame = 0; frame <= 60; ++frame) {
            REQUIRE(distance(take.at("j" + std::to_string(bones), frame), points[frame]) < 1e-5);
            REQUIRE_THAT(distance(take.at("j1", frame), take.at("j2", frame)), near(0.2, 1e-9));
        }
    }
}

TEST_CASE("a straight chain bends for a target on its own line, and straightens toward one out of reach") {
    const BakedSpec take(
        rope_chain(4) +
            driving("ik_rope=" +
                    path_through({{0, 0, 1.5}, kUp, {0, 0, 1.8 - 1e-7}, {0, 0, 1.8 + 1e-7}, {3, 4, 1}})),
        rope(4));
    CHECK(distance(take.at("j4", 0), {0, 0, 1.5}) < 1e-5);
    CHECK(distance(take.at("j4", 15), kUp) < 1e-5);
    CHECK(distance(take.at("j4", 45), {0, 0, 1.8}) < 1e-5);
    CHECK(distance(take.at("j2", 60), {0.24, 0.32, 1}) < 1e-3);
}

TEST_CASE("a long chain does not flip as its target crosses its line, and is still when that is") {
    const BakedSpec take(
        rope_chain(4) +
            driving("ik_rope=" + path_through({{-0.4, 0, 1.6}, {0, 0, 1.6}, {0.4, 0, 1.6}, {0.4, 0, 1.6}})),
        rope(4));
    for (const char* joint : {"j1", "j2", "j3"}) CHECK(take.largest_step(joint) < 0.05);
    CHECK(distance(take.at("j2", 40), take.at("j2", 60)) < 1e-5);
}

TEST_CASE("a long chain that grows from a scale of 0 reaches its target") {
    const BakedSpec take(R"(
        poses={"gone": {"j0": {"scale": 0}}, "whole": {"j0": {"scale": 1}}},
        phases=[dict(frames=[0, 10], pose="gone", ik_targets={"ik_rope": [dict(frame=0, location=[0.3, 0, 1.4])]}),
                dict(frames=[10, 30], pose="gone"),
                dict(frames=[30, 60], pose="whole")], )" +
                             rope_chain(4),
                         rope(4));
    CHECK(distance(take.at("j4", 5), kUp) < 1e-9);
    CHECK(distance(take.at("j4", 60), {0.3, 0, 1.4}) < 1e-5);
}

TEST_CASE("a loop closes exactly with the iterative solver") {
    std::vector<Vec3> circle;
    for (int i = 0; i <= 60; ++i)
        circle.emplace_back(0.3 * std::cos(radians(6 * i)), 0.3 * std::sin(radians(6 * i)), 1.5);
    const BakedSpec take(rope_chain(5) + "loop=True, " + driving("ik_rope=" + path_through(circle)), rope(5));
    CHECK(take.baked.clip.snaps().empty());
    for (int frame = 0; frame <= 60; ++frame) REQUIRE(distance(take.at("j5", frame), circle[frame]) < 1e-5);
    for (const char* joint : {"j1", "j2", "j3"}) CHECK(take.largest_step(joint) < 0.06);
}

TEST_CASE("a long chain's bulge faces its pole") {
    const BakedSpec take(rope_chain(4) + driving("ik_rope=" + path_through({{0, 0, 1.6}}) +
                                                 ", pole_rope=" + path_through({{0, -1, 1.3}})),
                         rope(4));
    CHECK(take.at("j2", 0).y() < -0.1);
    CHECK(distance(take.at("j4", 0), {0, 0, 1.6}) < 1e-5);
}

TEST_CASE("the spine preset reaches what its limits allow, and no further") {
    const Model model = scrambled_humanoid({5, 180});
    const Vec3 goal =
        BakedSpec(
            "**keyed((0, {b: dict(pitch=25, yaw=10, roll=-12) for b in ('Spine', 'Chest', 'UpperChest')}))",
            model)
            .at("Neck", 0);
    const BakedSpec take("rig_setup=dict(presets=dict(basic_spine=True)), " +
                             driving("ik_spine_tip=" + path_through({goal, {0, 1, 0.5}})),
                         model);
    CHECK(distance(take.at("Neck", 0), goal) < 1e-5);
    for (const char* name : {"Spine", "Chest", "UpperChest"}) {
        const BoneIndex bone = take.bone(name);
        for (int frame = 0; frame <= 60; ++frame) {
            const Vec3 angles =
                angles_of(take.program.bases[bone].axes,
                          take.pose(frame)[bone].rotation * model.skeleton[bone].rest.rotation.conjugate());
            REQUIRE((angles.cwiseAbs() - Vec3(30, 20, 15) * radians(1)).maxCoeff() < 1e-9);
        }
    }
    CHECK_THAT(take.pitch("Spine", 60), near(30, 3));
}

TEST_CASE("a knee in a long chain stays a hinge") {
    const BakedSpec take(
        "rig_setup=dict(ik_chains=[dict(name='leg', bones=['UpperLegL', 'LowerLegL', 'FootL'])]), " +
        driving("ik_leg=" + path_through({{-0.2, -0.2, 0.4}})));
    CHECK(distance(take.at("ToeL", 0), {-0.2, -0.2, 0.4}) < 1e-5);
    const BoneIndex knee = take.bone("LowerLegL");
    CHECK_THAT(
        take.pitch("LowerLegL", 0),
        near(degrees(angle_between(take.pose(0)[knee].rotation, take.rig->skeleton()[knee].rest.rotation)),
             1e-6));
}

TEST_CASE("chains and targets that cannot work are errors") {
    const auto chains = [](const std::string& list, const Model& model = builtin_model()) {
        return said(
            BakedSpec("rig_setup=dict(presets=dict(humanoid_arms=True), ik_chains=[" + list + "])", model)
                .diagnostics,
            Code::InvalidValue);
    };
    CHECK_THAT(chains("dict(name='a', bones=['UpperLegL', 'FootL'])"),
               has_text("\"FootL\" is not a child of \"UpperLegL\""));
    CHECK_THAT(chains("dict(name='a', bones=['LowerLegL', 'UpperLegL'])"), has_text("is not a child"));
    CHECK_THAT(chains("dict(name='a', bones=['LowerArmL', 'HandL'])"), has_text("both drive \"LowerArmL\""));
    CHECK(chains("dict(name='arm_L', bones=['UpperArmL', 'LowerArmL'])").empty());
    const Model knot = scrambled_model({{"a", "", {0, 1, 0}}, {"b", "a", {0, 1, 0}}, {"c", "b", {0, 2, 0}}});
    CHECK_THAT(chains("dict(name='a', bones=['a', 'b'])", knot), has_text("\"a\" has no length"));

    const std::string keys = path_through({Vec3::Zero()});
    CHECK_THAT(said(BakedSpec(kLimbs + driving("ik_fot_L=" + keys)).diagnostics, Code::UnknownTarget),
               has_text("\"ik_foot_L\"?"));
    CHECK_THAT(said(BakedSpec(driving("ik_foot_L=" + keys)).diagnostics, Code::UnknownTarget),
               has_text("humanoid_legs"));
    const BakedSpec cycle(kLimbs + driving("ik_hand_L=dict(relative_to='HandR', keys=" + keys +
                                           "), ik_hand_R=dict(relative_to='HandL', keys=" + keys + ")"));
    CHECK_THAT(said(cycle.diagnostics, Code::InvalidValue), has_text(R"("arm_L" -> "arm_R" -> "arm_L")"));
}

}  // namespace animspec::test
