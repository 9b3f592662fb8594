#include "support/ik.hpp"

namespace animspec::test {
namespace {

const Vec3 kLeftAnkle(-0.1, 0, 0.08);

BakedSpec take_of_foot(const std::string& key, const std::string& setup = kLimbs) {
    return BakedSpec(setup + driving("ik_foot_L=" + path_through({kLeftAnkle}, key),
                                     "{'Hips': dict(yaw=20, location=[0, 0, -0.1])}"));
}

/// Where a point of the rest pose has gone with a bone.
Vec3 moved_with(const BakedSpec& take, const char* bone, const Vec3& world_point) {
    return take.at(bone, 0) +
           take.carried(bone, take.rig->space.to_character(world_point) - take.rest(bone), 0);
}

/// A humanoid whose feet hang from its root.
Model with_loose_feet() {
    Joints joints = humanoid_joints();
    joints[0].parent = "Root";
    joints.insert(joints.begin(), {"Root", "", Vec3::Zero()});
    for (Joint& joint : joints) {
        if (joint.name.ends_with("Foot")) joint.parent = "Root";
    }
    return scrambled_model(joints);
}

}  // namespace

TEST_CASE("a foot rolls over its heel, ball and toe, and banks on its edge") {
    const BakedSpec flat = take_of_foot("");
    const Sole& sole = flat.rig->legs[0].sole;
    const auto stays = [](const BakedSpec& take, const char* bone, const Vec3& point) {
        return distance(moved_with(take, bone, point), take.rig->space.to_character(point)) < 1e-7;
    };
    CHECK(stays(flat, "FootL", sole.toe_tip));
    const BakedSpec heel = take_of_foot("roll=-20");
    CHECK(stays(heel, "FootL", sole.heel));
    CHECK_THAT(heel.carried("FootL", kForward, 0).z(), near(std::sin(radians(20)), 1e-7));
    const BakedSpec ball = take_of_foot("roll=40");
    CHECK(stays(ball, "ToeL", sole.ball));
    CHECK_THAT(ball.carried("FootL", kForward, 0).z(), near(-std::sin(radians(40)), 1e-7));
    const BakedSpec tip = take_of_foot("roll=70");
    CHECK(stays(tip, "ToeL", sole.toe_tip));
    CHECK_THAT(tip.carried("ToeL", kForward, 0).z(), near(-std::sin(radians(25)), 1e-7));
    CHECK(stays(take_of_foot("bank=15"), "FootL", sole.heel + sole.half_width * Vec3::UnitX()));
}

TEST_CASE("a foot system moves the pivots and bounds the roll") {
    for (const std::string heel : {"[-0.1, -0.15, 0]", "[0, -0.15, 0]", "dict(offset=[0, -0.15, -0.08])"}) {
        const BakedSpec take = take_of_foot("roll=-50",
                                            "rig_setup=dict(presets=dict(humanoid_legs=True), "
                                            "foot_systems=[dict(control='ik_foot_L', pivots=dict(heel=" +
                                                heel + "), attributes=dict(roll=dict(min=-30)))]), ");
        CHECK(distance(moved_with(take, "FootL", {0.1, 0, -0.15}), {-0.1, -0.15, 0}) < 1e-6);
        CHECK_THAT(take.carried("FootL", kForward, 0).z(), near(0.5, 1e-7));
    }
}

TEST_CASE("a lifted foot follows its pose, unless a rotation is keyed") {
    const std::string pose = "{'FootL': dict(pitch=-20)}";
    CHECK_THAT(
        BakedSpec(kLimbs + driving("ik_foot_L=" + path_through({{-0.1, 0, 0.4}}), pose)).pitch("FootL", 0),
        near(-20, 1e-6));
    const BakedSpec turned(
        kLimbs + driving("ik_foot_L=" + path_through({{-0.1, 0, 0.4}}, "rotation=dict(yaw=90)"), pose));
    CHECK(distance(turned.carried("FootL", kForward, 0), -kRight) < 1e-7);
}

TEST_CASE("only a leg that no pose turns holds its tip at rest") {
    const std::string pose =
        "**keyed((0, {'UpperLegL': dict(pitch=40), 'UpperLegR': dict(pitch=0), 'Hips': dict(location=[0, 0, "
        "-0.1])}))";
    const BakedSpec take(kLimbs + pose);
    CHECK(distance(take.at("FootL", 0), BakedSpec(pose).at("FootL", 0)) < 1e-9);
    CHECK(distance(take.at("FootR", 0), take.rest("FootR")) < 1e-7);
    CHECK(distance(take.at("HandR", 0), take.rest("HandR") - 0.1 * kUp) < 1e-7);
}

TEST_CASE("a keyed foot follows its target while ground contact holds the other") {
    const BakedSpec take(kLimbs + "ik_hints=dict(feet='ground_contact'), " +
                         driving("ik_foot_L=" + path_through({{-0.1, 0.3, 0.3}}),
                                 "{'Hips': dict(roll=8, location=[0.1, 0, -0.05])}"));
    CHECK(distance(take.at("FootL", 30), {-0.1, 0.3, 0.3}) < 1e-7);
    CHECK(distance(take.at("FootR", 30), take.rest("FootR")) < 1e-7);
}

TEST_CASE("a foot that hangs from the root goes with its leg") {
    const BakedSpec posed("**keyed((0, {'UpperLegL': dict(pitch=90)}))", with_loose_feet());
    CHECK(distance(posed.at("FootL", 0), {-0.1, 0.84, 0.92}) < 1e-7);
    CHECK(distance(posed.carried("FootL", kForward, 0), kUp) < 1e-7);
    const BakedSpec driven(kLimbs + driving("ik_foot_L=" + path_through({{-0.1, 0.2, 0.3}, {-0.1, 3, 0.92}})),
                           with_loose_feet());
    CHECK(distance(driven.at("FootL", 0), {-0.1, 0.2, 0.3}) < 1e-7);
    CHECK(distance(driven.at("FootL", 60), {-0.1, 0.84, 0.92}) < 1e-7);
}

TEST_CASE("soles follow slopes and stairs, and the hips drop for the lower foot") {
    const BakedSpec slope("ik_hints=dict(feet='ground_contact'), ground=dict(height=0.5, side_slope_deg=20)");
    CHECK_THAT(slope.at("FootR", 0).z() - slope.at("FootL", 0).z(), near(0.2 * std::tan(radians(20)), 1e-7));
    CHECK(angle_between(slope.carried("FootL", kUp, 0), Vec3(-std::tan(radians(20)), 0, 1)) < 1e-7);
    CHECK_THAT(slope.at("Hips", 0).z() - slope.at("FootL", 0).z(), near(0.87, 1e-6));

    const BakedSpec stairs(
        "ik_hints=dict(feet='ground_contact'), ground=dict(stairs=dict(rise=0.15, run=0.3)), **keyed((0, "
        "legs((22, 0), (-18, 0))))");
    CHECK_THAT(stairs.at("FootL", 0).z(), near(0.08 + 0.15, 1e-6));
    CHECK_THAT(stairs.at("FootR", 0).z(), near(0.08 - 0.15, 1e-6));
}

TEST_CASE("the creature presets reach with each leg's tip") {
    for (const auto& [rig, target] : {std::pair{"quadruped", "ik_foot_"}, std::pair{"spider", "ik_leg_"}}) {
        const BakedSpec still("", builtin_model(rig));
        const Vec3 step(0, 0.05, 0.04);
        std::string targets;
        for (const Leg& leg : still.rig->legs)
            targets.append(target)
                .append(leg.name)
                .append("=")
                .append(path_through({still.rig->space.to_character(leg.ankle) + step}))
                .append(", ");
        const BakedSpec take(
            std::string("rig_setup=dict(presets=dict(") + rig + "_legs=True)), " + driving(targets),
            builtin_model(rig));
        const PoseView pose(take.rig->skeleton(), take.pose(0));
        for (std::size_t i = 0; i < take.rig->legs.size(); ++i) {
            CHECK(distance(take.program.body->legs[i].tip(pose) - take.rig->legs[i].ankle,
                           take.rig->space.to_world(step)) < 1e-7);
        }
    }
}

}  // namespace animspec::test
