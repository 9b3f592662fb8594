#include "anim/kinematics.hpp"
#include "bodies.hpp"
#include "body/builtin.hpp"
#include "body/describe.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

/// From one joint to another, in character space.
Vec3 limb_line(const Body& rig, const WorldPose& world, const std::string& from, const std::string& to) {
    return rig.space.to_character(world[role_bone(rig, to)].position - world[role_bone(rig, from)].position)
        .normalized();
}

WorldPose after_turn(const Body& rig, const Neutral& neutral, const std::string& role, Vec3 TurnAxes::*axis,
                     double angle_deg) {
    Pose pose = neutral.pose;
    const BoneIndex bone = role_bone(rig, role);
    PoseEditor(rig.skeleton(), pose).turn(bone, turn_about(neutral.axes[bone].*axis, radians(angle_deg)));
    return world_pose(rig.skeleton(), pose);
}

/// How 30 degrees on one bone changes the direction to another.
Vec3 swing_of(const Body& rig, const Neutral& neutral, const std::string& role, Vec3 TurnAxes::*axis,
              const std::string& child) {
    return limb_line(rig, after_turn(rig, neutral, role, axis, 30), role, child) -
           limb_line(rig, neutral.world, role, child);
}

void check_sign_table(const Body& rig, const Neutral& neutral) {
    CHECK(swing_of(rig, neutral, "Spine", &TurnAxes::pitch, "Head").y() > 0.3);
    CHECK(swing_of(rig, neutral, "Spine", &TurnAxes::roll, "Head").x() > 0.3);
    for (const std::string side : {"L", "R"}) {
        CHECK(swing_of(rig, neutral, "UpperArm" + side, &TurnAxes::pitch, "LowerArm" + side).y() > 0.3);
        CHECK(swing_of(rig, neutral, "LowerArm" + side, &TurnAxes::pitch, "Hand" + side).y() > 0.3);
        CHECK(swing_of(rig, neutral, "UpperLeg" + side, &TurnAxes::pitch, "LowerLeg" + side).y() > 0.3);
        CHECK(swing_of(rig, neutral, "UpperLeg" + side, &TurnAxes::roll, "LowerLeg" + side).x() > 0.3);
        CHECK(swing_of(rig, neutral, "LowerLeg" + side, &TurnAxes::pitch, "Foot" + side).y() < -0.3);
        CHECK(swing_of(rig, neutral, "Foot" + side, &TurnAxes::pitch, "Toe" + side).z() > 0.3);
        CHECK(swing_of(rig, neutral, "Foot" + side, &TurnAxes::yaw, "Toe" + side).x() < -0.3);
    }
}

void check_axes_are_square(const Body& rig) {
    for (const Neutral* neutral : {&rig.rest, &rig.standing}) {
        for (const TurnAxes& axes : neutral->axes)
            REQUIRE_THAT(std::abs(axes.pitch.cross(axes.yaw).dot(axes.roll)), near(1, 1e-6));
        for (const Transform& local : neutral->pose) REQUIRE_THAT(local.rotation.norm(), near(1, 1e-6));
    }
    REQUIRE(rig.hip_height > 0);
    REQUIRE(std::isfinite(rig.ground));
    REQUIRE_THAT(rig.space.forward.norm(), near(1, 1e-9));
}

}  // namespace

TEST_CASE("the same numbers mean the same motion from any rest, and arms hang when standing") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        const Scramble scramble{seed, 30.0 * static_cast<double>(seed), dice.between(0.01, 3), seed % 4 == 3};
        const HumanoidRest rest =
            seed % 2 == 0 ? HumanoidRest{}
                          : HumanoidRest{dice.between(-20, 90), dice.between(0, 30), dice.between(0, 0.08)};
        const Body rig = recognise_body(scrambled_humanoid(scramble, rest));
        INFO("seed " << seed);
        CHECK((rig.space.forward - scramble.forward()).norm() < 1e-9);
        check_axes_are_square(rig);
        check_sign_table(rig, rig.rest);
        check_sign_table(rig, rig.standing);
        for (const std::string side : {"L", "R"}) {
            const double outward = (side == "R") != scramble.mirrored ? 1 : -1;
            const Vec3 hanging(outward * std::sin(radians(10)), 0, -std::cos(radians(10)));
            CHECK((limb_line(rig, rig.standing.world, "UpperArm" + side, "Hand" + side) - hanging).norm() <
                  1e-5);
            const WorldPose raised =
                after_turn(rig, rig.standing, "UpperArm" + side, &TurnAxes::roll, 80 * outward);
            CHECK((limb_line(rig, raised, "UpperArm" + side, "Hand" + side) - Vec3(outward, 0, 0)).norm() <
                  1e-5);
        }
    }
}

TEST_CASE("an elbow that is bent at rest keeps its own hinge") {
    Joints joints = humanoid_joints();
    joint_named(joints, "mixamorig:LeftHand").position = Vec3(0.48, 1.45, 0) + 0.26 * Vec3(0.6, 0.48, 0.64);
    const Body rig = rig_of(joints);
    const WorldPose straight =
        after_turn(rig, rig.rest, "LowerArmL", &TurnAxes::pitch, -degrees(std::acos(0.6)));
    CHECK((limb_line(rig, straight, "UpperArmL", "HandL") - Vec3(-1, 0, 0)).norm() < 1e-9);
}

TEST_CASE("hands and fingers curl toward the palm that the thumb shows") {
    for (const double palm_up : {-1.0, 1.0}) {
        Joints joints = humanoid_joints();
        add_mixamo_digits(joints, -palm_up * Vec3::UnitZ());
        const Body rig = rig_of(joints, {5, 90});
        check_axes_are_square(rig);
        for (const std::string side : {"L", "R"}) {
            const double inward = side == "L" ? 1 : -1;
            for (const std::string bone : {"Hand", "Middle1", "Middle2"}) {
                CHECK(palm_up * swing_of(rig, rig.rest, bone + side, &TurnAxes::pitch, "Middle3" + side).z() >
                      0.4);
                CHECK(inward *
                          swing_of(rig, rig.standing, bone + side, &TurnAxes::pitch, "Middle3" + side).x() >
                      0.3);
                CHECK(inward *
                          swing_of(rig, rig.standing, bone + side, &TurnAxes::roll, "Middle3" + side).y() >
                      0.4);
            }
            CHECK(palm_up * swing_of(rig, rig.rest, "Thumb1" + side, &TurnAxes::pitch, "Thumb3" + side).z() >
                  0.4);
            CHECK(limb_line(rig, rig.standing.world, "Little1" + side, "Index1" + side).y() > 0.99);
        }
    }
}

TEST_CASE("the built-in rigs already stand, but for their fingers") {
    for (const std::string& name : builtin_rig_names()) {
        Model model;
        model.skeleton = builtin_rig(name).value().skeleton;
        const Body rig = recognise_body(model);
        INFO(name);
        CHECK(rig.space.forward == Vec3::UnitZ());
        CHECK(rig.bone(Part::Head) != kNoBone);
        CHECK(rig.legs.size() ==
              std::map<std::string, std::size_t>{
                  {"humanoid", 2}, {"quadruped", 4}, {"spider", 8}, {"horse", 4}, {"bird", 2}, {"snake", 0}}
                  .at(name));
        for (BoneIndex bone = 0; bone < rig.skeleton().size(); ++bone) {
            if (!is_finger(rig.roles[bone].value_or(Role{}).part))
                CHECK(rig.standing.pose[bone].rotation.coeffs() == rig.rest.pose[bone].rotation.coeffs());
            if (name == "humanoid")
                CHECK(standard_name(rig.roles[bone].value()) == rig.skeleton()[bone].name);
        }
    }
}

TEST_CASE("a bone with no role turns about its own axes") {
    const Body rig = rig_of(creature_joints({"front", "back"}), {9, 0, 1, true});
    const BoneIndex bone = rig.legs[0].upper;
    Pose pose = rig.rest.pose;
    PoseEditor(rig.skeleton(), pose)
        .turn(bone, turn_about(rig.rest.axes[bone].roll, 0.3) * turn_about(rig.rest.axes[bone].pitch, 0.5));
    const Quat wanted =
        rig.rest.pose[bone].rotation * turn_about(Vec3::UnitZ(), 0.3) * turn_about(Vec3::UnitX(), 0.5);
    CHECK(angle_between(pose[bone].rotation, wanted) < 1e-9);
}

TEST_CASE("degenerate and random skeletons give usable axes") {
    check_axes_are_square(recognise_body({}));
    check_axes_are_square(rig_of({}));
    check_axes_are_square(recognise_body(scrambled_humanoid({1, 0, 0})));
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        Joints joints = humanoid_joints();
        add_mixamo_digits(joints);
        const auto pick = [&](std::size_t count) {
            return static_cast<std::size_t>(dice.between(0, static_cast<double>(count)));
        };
        for (std::size_t i = 1; i < joints.size(); ++i) {
            if (seed % 3 == 0) joints[i].position = joints[0].position + dice.point(seed % 2 == 0 ? 0 : 1);
            if (dice.between(0, 1) < 0.15) joints[i].parent = joints[pick(i)].name;
        }
        const Model model = scrambled_model(joints, {seed});
        RigOverrides overrides;
        if (seed % 5 == 0)
            overrides.roles[{Part::UpperLeg, Side::Left}] = static_cast<BoneIndex>(pick(joints.size()));
        INFO("seed " << seed);
        check_axes_are_square(recognise_body(model, overrides));
        check_axes_are_square(recognise_body(without_names(model), overrides));
    }
}

TEST_CASE("turns are described as they act in the neutral pose") {
    const Body rig = recognise_body(scrambled_humanoid({2, 90}));
    const BoneIndex arm = role_bone(rig, "UpperArmL");
    CHECK(describe_turns(rig, arm, NeutralKind::Rest).pitch == "swings the far end forward");
    CHECK(describe_turns(rig, arm, NeutralKind::Rest).roll == "swings the far end down");
    CHECK(describe_turns(rig, arm, NeutralKind::Standing).roll == "swings the far end right");
    CHECK(describe_turns(rig, arm, NeutralKind::Standing).yaw == "twists left");
    CHECK(describe_turns(rig, role_bone(rig, "LowerLegR"), NeutralKind::Rest).pitch ==
          "bends the knee: swings the far end back");
    CHECK_THAT(describe_turns(rig, 0, NeutralKind::Rest).yaw, has_text("local Y"));
}

}  // namespace animspec::test
