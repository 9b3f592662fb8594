#include "support/baked_spec.hpp"

namespace animspec::test {

TEST_CASE("the same numbers make the same motion on every humanoid") {
    const std::string keys = R"(conventions=dict(neutral="standing"), **keyed((0, {
        "UpperArmL": dict(pitch=90), "UpperArmR": dict(roll=80), "UpperLegL": dict(pitch=90), "LowerLegL": dict(pitch=90),
        "Head": dict(yaw=90), "Hips": dict(location=[0.1, 0.2, -0.3])})))";
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take(keys, model);
        CHECK(angle_between(take.at("HandL", 0) - take.at("UpperArmL", 0), kForward) < 0.02);
        CHECK(angle_between(take.at("HandR", 0) - take.at("UpperArmR", 0), kRight) < 0.02);
        CHECK(angle_between(take.at("FootL", 0) - take.at("LowerLegL", 0), -kUp) < 0.06);
        CHECK(angle_between(take.carried("Head", kForward, 0), -kRight) < 1e-6);
        CHECK(distance(take.at("Hips", 0) - take.rest("Hips"), {0.1, 0.2, -0.3}) < 1e-9);
    }
}

TEST_CASE("a mirrored armature still bends forward, and keeps its bone lengths") {
    const BakedSpec take("**keyed((0, {'UpperLegL': dict(pitch=90)}))",
                         scrambled_humanoid({.seed = 4, .mirrored = true}));
    CHECK(distance(take.at("FootL", 0) - take.at("UpperLegL", 0), 0.84 * kForward) < 1e-9);
    CHECK(take.rig->space.forward.isApprox(Vec3::UnitZ()));
}

TEST_CASE("turning a bone under an unevenly scaled node is refused by that node's name") {
    std::vector<Bone> bones = scrambled_humanoid().skeleton.bones();
    bones[0].rest.scale.y() = 1.5;
    const BakedSpec take("**keyed((0, {'Head': dict(pitch=20)}))", {Skeleton(bones)});
    CHECK_THAT(said(take.diagnostics, Code::InvalidRig), has_text("\"Armature\""));
}

TEST_CASE("local axes turn and move a bone in its own space") {
    const BakedSpec take(
        "conventions=dict(axes='local'), **keyed((0, {'Head': dict(pitch=10, yaw=20, roll=30, location=[1, "
        "2, 3])}))",
        scrambled_humanoid());
    const Transform& rest = take.rig->skeleton()[take.bone("Head")].rest;
    const Transform& posed = take.pose(0)[take.bone("Head")];
    const Quat turn = turn_about(Vec3::UnitZ(), radians(30)) * turn_about(Vec3::UnitY(), radians(20)) *
                      turn_about(Vec3::UnitX(), radians(10));
    CHECK(angle_between(posed.rotation, rest.rotation * turn) < 1e-9);
    CHECK(distance(posed.translation, rest.translation + rest.rotation * Vec3(1, 2, 3)) < 1e-9);
}

TEST_CASE("conventions scale lengths, reverse flexion and raise the body") {
    const BakedSpec take(
        "conventions=dict(hip_height=1.9, flexion='negative'), ground_offset=0.2, "
        "**keyed((0, {'Hips': dict(location=[0, 1, 0]), 'LowerLegL': dict(pitch=-40), 'UpperLegR': "
        "dict(pitch=-10)}))");
    CHECK(distance(take.at("Hips", 0) - take.rest("Hips"), {0, 0.5, 0.1}) < 1e-6);
    CHECK_THAT(take.pitch("LowerLegL", 0), near(40, 1e-9));
    CHECK_THAT(take.pitch("UpperLegR", 0), near(-10, 1e-9));
}

TEST_CASE("a mirrored pose is the reflection of its original") {
    const BakedSpec take(
        "**keyed((0, {'UpperArmL': dict(pitch=50, yaw=20, roll=-30), 'Hips': dict(yaw=15, location=[0.1, "
        "0.1, 0])}), (30, {'mirror': 'p0'}))");
    CHECK(distance(take.at("HandR", 30), take.at("HandL", 0).cwiseProduct(Vec3(-1, 1, 1))) < 1e-9);
}

TEST_CASE("a missing torso bone's rotation is added to its parent's") {
    const BakedSpec take(
        "**keyed((0, {'Chest': dict(pitch=5), 'UpperChest': dict(pitch=7), 'EyeL': dict(pitch=9)}))");
    CHECK_THAT(take.pitch("Chest", 0), near(12, 1e-9));
    CHECK(take.diagnostics.count(Severity::Warning) == 2);
}

TEST_CASE("a key with an underscore is a bone only if the rig has it") {
    const BakedSpec take("**keyed((0, {'_arm': dict(pitch=30), '_why': dict(because='text')}))",
                         scrambled_model({{"_arm", "", {0, 1, 0}}}));
    CHECK_THAT(take.pitch("_arm", 0), near(30, 1e-9));
    CHECK(all_said(take.diagnostics).empty());
}

TEST_CASE("bone_map gives a role to any bone") {
    const BakedSpec take("bone_map={'Head': 'Neck'}, **keyed((0, {'mixamorig:Head': dict(pitch=30)}))");
    CHECK_THAT(take.pitch("Neck", 0), near(30, 1e-9));
    CHECK_THAT(
        BakedSpec("bone_map={'Head': 'Neck'}, **keyed((0, {'Head': dict(pitch=30)}))").pitch("Neck", 0),
        near(30, 1e-9));
    CHECK_THAT(said(BakedSpec("bone_map={'Haed': 'Neck'}").diagnostics, Code::UnknownBone),
               has_text("\"Head\"?"));
}

TEST_CASE("with no conventions a humanoid's arms hang, unless the axes are local") {
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take("", model);
        CHECK_THAT((take.at("HandL", 0) - take.at("UpperArmL", 0)).normalized().z(),
                   near(-std::cos(radians(10)), 1e-3));
        const BakedSpec local("conventions=dict(axes='local')", model);
        CHECK(distance(local.at("HandL", 0), local.rest("HandL")) < 1e-9);
    }
    CHECK(BakedSpec("", builtin_model("quadruped")).program.neutral_kind == NeutralKind::Rest);
}

}  // namespace animspec::test
