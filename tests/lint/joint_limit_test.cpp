#include "lint/judged.hpp"

namespace animspec::test {

TEST_CASE("a hinge out of range is reported with its frames, its size and the pose that causes it") {
    for (const Model& model : {builtin_model(), scrambled_humanoid({3, 180, 0.01})}) {
        const Judged judged("**keyed((0, {}), (60, {'LowerArmR': dict(pitch=-60)}))", model);
        const Diagnostic& finding = judged.finding(Code::JointLimit);
        CHECK(finding.fact->first_frame == 11);
        CHECK(finding.fact->last_frame == 60);
        CHECK_THAT(finding.fact->size, near(60, 0.01));
        CHECK(finding.origin.steps() == std::vector<Origin::Step>{"ANIMATION", "poses", "p60", "LowerArmR"});
        CHECK_THAT(finding.help, has_text("\"flexion\": \"negative\""));
        CHECK(judged.as_file({}).has(Code::JointLimit));
    }
    CHECK_THAT(Judged("**keyed((0, {'LowerArmL': dict(pitch=150)}))").finding(Code::JointLimit).fact->size,
               near(150, 0.01));
    CHECK(
        Judged("**keyed((0, {'LowerArmL': dict(pitch=145, roll=-20), 'LowerLegL': dict(pitch=-10, yaw=30)}))")
            .warnings()
            .empty());
}

TEST_CASE("a jaw and a creature's leg have ranges") {
    const auto posed = [](const std::string& entry) {
        return Judged("**keyed((0, {" + entry + "}))", builtin_model("horse"));
    };
    CHECK_THAT(posed("'Jaw': dict(pitch=-60)").finding(Code::JointLimit).fact->size, near(15, 0.01));
    CHECK_FALSE(posed("'Jaw': dict(pitch=50), 'leg_front_upper_L': dict(pitch=60)")
                    .diagnostics.has(Code::JointLimit));
    CHECK_THAT(posed("'leg_front_upper_L': dict(roll=120)").finding(Code::JointLimit).message,
               has_text("range of the leg"));
}

TEST_CASE("a backward knee is found under ground contact, and a clamped pose under its constraint") {
    CHECK_THAT(
        Judged(kPlanted + "**keyed((0, legs((0, -40), (0, -40))))").finding(Code::JointLimit).fact->size,
        near(40, 0.01));
    const Judged clamped(
        "rig_setup=dict(constraints=[dict(bone='Head', type='hinge', limits=[0, 20])]), **keyed((0, {'Head': "
        "dict(pitch=50)}))");
    CHECK_THAT(clamped.finding(Code::JointLimit).fact->size, near(30, 0.01));
}

TEST_CASE("every joint has a range, and the angles in the help pass") {
    const std::string pose = GENERATE(
        "'Head': dict(yaw=170)", "'Neck': dict(roll=110)", "'Spine': dict(pitch=-120)",
        "'HandL': dict(pitch=170)", "'FootL': dict(yaw=170)", "'LowerArmL': dict(roll=-75)",
        "'LowerLegR': dict(roll=60)", "'UpperLegL': dict(pitch=-120)", "'UpperArmR': dict(pitch=-150)",
        "'ShoulderL': dict(roll=-90)", "'Head': dict(pitch=100, yaw=120)", "'LowerArmR': dict(pitch=170)",
        "'LowerLegL': dict(pitch=-40)");
    const std::string conventions = GENERATE("", "conventions=dict(flexion='negative'), ");
    CAPTURE(pose, conventions);
    for (const Model& model : varied_humanoids()) {
        const Judged judged(
            std::string(conventions).append("**keyed((0, {}), (60, {").append(pose).append("}))"), model);
        if (!conventions.empty() && pose == "'LowerLegL': dict(pitch=-40)") continue;
        const Diagnostic& finding = judged.finding(Code::JointLimit);
        CHECK(finding.origin.steps().at(2) == Origin::Step("p60"));
        const std::size_t start = finding.help.find(", \"", finding.help.find("at frame ")) + 2;
        const std::string mended = finding.help.substr(start, finding.help.find(" would pass") - start);
        CAPTURE(finding.help);
        if (pose.find("LowerArmR") != std::string::npos && !conventions.empty()) continue;
        CHECK_FALSE(
            Judged(std::string(conventions).append("**keyed((0, {").append(mended).append("}))"), model)
                .diagnostics.has(Code::JointLimit));
    }
}

TEST_CASE("the bones of a spine, a neck and a forearm share one range") {
    const auto verdict = [](const std::string& pose) {
        return said(Judged("**keyed((0, {" + pose + "}))").diagnostics, Code::JointLimit);
    };
    CHECK(verdict("'Neck': dict(yaw=70)").empty());
    CHECK(verdict("'Head': dict(yaw=70), 'Spine': dict(yaw=60)").empty());
    CHECK_THAT(verdict("'Neck': dict(yaw=70), 'Head': dict(yaw=70)"), has_text("yaw -100 to 100"));
    CHECK_THAT(verdict("'Spine': dict(pitch=-50), 'Chest': dict(pitch=-50)"), has_text("spine"));
    CHECK_THAT(verdict("'Spine': dict(yaw=150), 'Chest': dict(yaw=-150)"), has_text("spine"));
    CHECK(verdict("'LowerArmL': dict(yaw=100)").empty());
    CHECK(verdict("'HandL': dict(yaw=100)").empty());
    CHECK_THAT(verdict("'LowerArmL': dict(yaw=100), 'HandL': dict(yaw=100)"), has_text("wrist"));
    CHECK(
        verdict("'Hips': dict(yaw=180), 'UpperArmL': dict(pitch=170), 'UpperArmR': dict(roll=150)").empty());
}

TEST_CASE("a file may exaggerate a joint and twist its upper arm in the elbow, but not turn its head round") {
    const auto warns = [](const std::string& pose) {
        return Judged("**keyed((0, {" + pose + "}))").as_file({}).has(Code::JointLimit);
    };
    CHECK(warns("'Head': dict(yaw=170)"));
    CHECK_FALSE(warns("'Head': dict(yaw=120)"));
    CHECK_FALSE(warns("'LowerArmL': dict(pitch=10, yaw=120, roll=-80)"));
    CHECK_FALSE(warns("'LowerArmL': dict(pitch=90, yaw=85)"));
}

}  // namespace animspec::test
