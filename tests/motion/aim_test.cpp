#include "support/ik.hpp"

namespace animspec::test {
namespace {

const std::string kHeadLook = "rig_setup=dict(presets=dict(head_look=True)), ";

double gaze_error(const BakedSpec& take, const char* bone, const Vec3& target, int frame = 0) {
    return angle_between(take.carried(bone, kForward, frame), target - take.at(bone, frame));
}

}  // namespace

TEST_CASE("a head looks at its target under a turned parent") {
    Dice dice(41);
    for (const Model& model : varied_humanoids()) {
        const Vec3 target = Vec3(0, 3, 1.5) + dice.point(1);
        const BakedSpec take(
            kHeadLook + driving("look_target=" + path_through({target}),
                                "{'Spine': dict(pitch=20, yaw=-30, roll=15), 'Head': dict(yaw=50)}"),
            model);
        CHECK(gaze_error(take, "Head", target) < 1e-7);
    }
    const BakedSpec dog(kHeadLook + driving("look_target=" + path_through({{1, 2, 1}})),
                        builtin_model("quadruped"));
    CHECK(gaze_error(dog, "head", {1, 2, 1}) < 1e-7);
}

TEST_CASE("a look is clamped, faded, and never flips behind the head") {
    const BakedSpec behind(kHeadLook + driving("look_target=" + path_through({{-1, -2, 1.6}, {1, -2, 1.6}})),
                           scrambled_humanoid());
    CHECK(distance(behind.carried("Head", kForward, 0), -kRight) < 1e-7);
    CHECK(distance(behind.carried("Head", kForward, 60), kRight) < 1e-7);
    CHECK(largest_turn(behind, "Head") < 20);
    const BakedSpec half(kHeadLook + driving("look_target=" + path_through({{2, 2, 1.6}}, "influence=0.5")),
                         scrambled_humanoid());
    CHECK_THAT(degrees(angle_between(half.carried("Head", kForward, 0), kForward)), near(22.5, 1e-6));
}

TEST_CASE("keys with no location fade an aim at a bone, and are reported if it has nothing to aim at") {
    const std::string fade = "[dict(frame=0, influence=0), dict(frame=60, influence=1)]";
    const BakedSpec take("rig_setup=dict(aim_constraints=[dict(bone='Head', target='HandR')]), " +
                         driving("HandR=" + fade, "{'UpperArmR': dict(pitch=80)}"));
    CHECK(distance(take.carried("Head", kForward, 0), kForward) < 1e-7);
    CHECK(gaze_error(take, "Head", take.at("HandR", 60), 60) < 1e-7);
    CHECK_THAT(said(BakedSpec(kHeadLook + driving("look_target=" + fade)).diagnostics, Code::KeyNotUsed),
               has_text("has a location"));
}

TEST_CASE("a look spreads from the spine up, and is made before the arms reach") {
    const BakedSpec take(
        "rig_setup=dict(presets=dict(head_look=True, humanoid_arms=True), aim_constraints=[dict(bone='Neck', "
        "influence=0.5), dict(bone='Spine', influence=0.25, aim_axis='-Z')]), " +
        driving("look_target=" + path_through({{1000, 0, 1.5}}) +
                ", ik_hand_L=" + path_through({{0, 0.3, 1.2}})));
    CHECK_THAT(degrees(angle_between(take.carried("Spine", kForward, 0), kForward)), near(22.5, 0.1));
    CHECK_THAT(degrees(angle_between(take.carried("Neck", kForward, 0), kForward)), near(56.25, 0.1));
    CHECK(gaze_error(take, "Head", {1000, 0, 1.5}) < 1e-7);
    CHECK(distance(take.at("HandL", 0), {0, 0.3, 1.2}) < 1e-7);
}

TEST_CASE("a bone with no face aims its own axis, and keeps another upright") {
    const BakedSpec take(
        "rig_setup=dict(aim_constraints=[dict(bone='j0', target='t', aim_axis='-Z', up_axis='X')]), " +
            driving("t=" + path_through({{3, 4, 1}})),
        rope(1));
    const Quat rotation = take.world("j0", 0).rotation;
    CHECK(distance(take.rig->space.to_character(rotation * -Vec3::UnitZ()), {0.6, 0.8, 0}) < 1e-7);
    CHECK(distance(rotation * Vec3::UnitX(), Vec3::UnitY()) < 1e-7);
}

TEST_CASE("an aim keeps to its joint's range and never jumps, wherever its target goes") {
    const std::string bone = GENERATE("Head", "Spine", "UpperArmR", "HandL");
    // Round, over the top, nearly over it, to and fro behind, and through the head.
    const std::string place =
        GENERATE("[2 * s, 2 * c, 1.8]", "[0, 2 * c, 1.6 + 2 * s]", "[0.2, 2 * c, 1.6 + 2 * s]",
                 "[0.2 * s, -2, 1.6]", "[0.01, 2 * c, 1.65]");
    CAPTURE(bone, place);
    // That one passes the shoulder at arm's length, where it is followed however fast it goes.
    if (bone == "UpperArmR" && place.starts_with("[0.01")) return;
    const BakedSpec take(
        "loop=True, rig_setup=dict(aim_constraints=[dict(bone='" + bone + "')]), " +
            driving("look_target=[dict(frame=f, location=" + place +
                    ") for f in range(61) for z in [1j ** (f / 15)] for c, s in [(z.real, z.imag)]]"),
        scrambled_humanoid());
    const JointRange& joint = *range_of(*take.rig, take.bone(bone));
    for (const Pose& pose : take.poses)
        CHECK(beyond_range(*take.rig, joint, PoseView(take.rig->skeleton(), pose)) < 1e-6);
    CHECK(largest_turn(take, bone) < (place == "[0.2 * s, -2, 1.6]" ? 3 : 33));
}

TEST_CASE("a wide clamp lifts the range, and an aimed neck leaves the head less of it") {
    const Vec3 behind(1, -2, 1.6);
    const auto look = [&behind](const std::string& aims) {
        return BakedSpec("rig_setup=dict(aim_constraints=[" + aims + "]), " +
                         driving("look_target=" + path_through({behind})));
    };
    CHECK(gaze_error(look("dict(bone='Head', clamp=[-180, 180])"), "Head", behind) < 1e-7);
    for (const char* aims : {"dict(bone='Head')", "dict(bone='Head'), dict(bone='Neck', influence=0.4)"})
        CHECK_THAT(degrees(angle_between(look(aims).carried("Head", kForward, 0), kForward)), near(100, 0.5));
}

TEST_CASE("an arm points without wringing as its target passes in front") {
    const BakedSpec take("rig_setup=dict(aim_constraints=[dict(bone='UpperArmR')]), " +
                         driving("look_target=" + path_through({{-1, 2, 1.45}, {1, 2, 1.45}})));
    CHECK(largest_turn(take, "UpperArmR") < 3);
    const Vec3 shoulder = take.at("UpperArmR", 30);
    CHECK(angle_between(take.at("LowerArmR", 30) - shoulder, Vec3(0, 2, 1.45) - shoulder) < 1e-6);
}

}  // namespace animspec::test
