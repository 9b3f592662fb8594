#include "export/reduce.hpp"
#include "lint/lint.hpp"
#include "support/ik.hpp"

namespace animspec::test {
namespace {

struct Judged : BakedSpec {
    explicit Judged(const std::string& keys, const Model& model = builtin_model(),
                    const lint::Thresholds& thresholds = {})
        : BakedSpec(keys, model) {
        pose(0);
        lint::check_spec(spec, diagnostics);
        lint::check_motion(spec, program, baked, thresholds, diagnostics);
    }

    const Diagnostic& finding(Code code) const {
        const auto& items = diagnostics.items();
        const auto found = std::find_if(items.begin(), items.end(),
                                        [code](const Diagnostic& item) { return item.code == code; });
        if (found == items.end()) FAIL("not found among: " << all_said(diagnostics));
        return *found;
    }

    std::string warnings() const {
        return diagnostics.count(Severity::Warning) == 0 ? "" : all_said(diagnostics);
    }

    /// The findings about the clip as a file would hold it.
    Diagnostics as_file(const Value::Dict& extras, const std::string& name = "clip") const {
        Diagnostics found;
        lint::check_clip(
            *rig,
            {name, reduce(rig->skeleton(), baked.clip, moving_channels(rig->skeleton(), baked.clip), {}),
             extras},
            {}, found);
        return found;
    }
};

const std::string kPlanted = "ik_hints=dict(feet='ground_contact'), ";

std::string walk_keys(bool forward, const std::string& curve = "linear") {
    const std::string left_up = "legs((15, 55), (0, 5))";
    const std::string right_up = "legs((0, 5), (15, 55))";
    return "loop=True, **keyed((0, legs((25, 5), (-25, 10))), (15, " + (forward ? right_up : left_up) +
           "), (30, legs((-25, 10), (25, 5))), (45, " + (forward ? left_up : right_up) + "), curve='" +
           curve + "')";
}

}  // namespace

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

TEST_CASE("a swimmer's feet have no ground") {
    const std::string sunk = "**keyed((0, {'Hips': dict(location=[0, 0, -0.1])}))";
    CHECK(Judged(sunk).diagnostics.has(Code::GroundPenetration));
    const Judged swimming("style=dict(intent='swim'), " + sunk);
    CHECK(swimming.warnings().empty());
    CHECK(swimming.as_file({}).has(Code::GroundPenetration));
    CHECK_FALSE(swimming.as_file({}, "Swim_Idle").has(Code::GroundPenetration));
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

TEST_CASE("a prop that is carried into the ground is reported") {
    const Judged judged(
        "ik_hints=dict(hands='target_position'), props=dict(pole=dict(size=[0.04, 0.04, 2], at=[0.3, 0.35, "
        "1])),"
        "phases=[dict(frames=[0, 60], ik_targets=dict(ik_hand_R=[dict(frame=0, grab='pole'), dict(frame=60, "
        "location=[0.3, 0.3, 0.8])]))]");
    const Diagnostic& finding = judged.finding(Code::GroundPenetration);
    CHECK_THAT(finding.message, has_text(R"(holds "pole")"));
    CHECK_THAT(finding.fact->size, near(1000 * (judged.at("HandR", 0) - judged.at("HandR", 60)).z(), 5));
}

TEST_CASE("a block of a leg may dip a corner as it walks") {
    Model model = scrambled_model(humanoid_joints({.leg = "*UpLeg"}));
    model.own_vertices = [skeleton = model.skeleton](BoneIndex bone, std::size_t /*most*/) {
        const Vec3& top = skeleton.rest_position(bone);
        const Vec3 half =
            skeleton[bone].name.ends_with("UpLeg") ? Vec3(0.09, top.y() / 2, 0.4) : Vec3::Constant(0.02);
        std::vector<Vec3> corners(8);
        for (int i = 0; i < 8; ++i)
            corners[i] =
                top + half.cwiseProduct(Vec3(i % 2 == 0 ? -1 : 1, i % 4 < 2 ? -2 : 0, i < 4 ? -1 : 1));
        return skeleton[bone].is_joint ? corners : std::vector<Vec3>();
    };
    CHECK_FALSE(Judged("duration_frames=None, loop=True, gait=dict(type='walk')", model)
                    .diagnostics.has(Code::GroundPenetration));
    CHECK(Judged("**keyed((0, {'Hips': dict(location=[0, 0, -0.1])}))", model)
              .diagnostics.has(Code::GroundPenetration));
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

TEST_CASE("in a file a toe may dip, and feet that never stand have no ground") {
    const Judged dip("**keyed((0, {}), (60, {'FootL': dict(pitch=-30)}))");
    CHECK(dip.finding(Code::GroundPenetration).severity == Severity::Warning);
    CHECK_FALSE(dip.as_file({}).has(Code::GroundPenetration));
    const auto tread = [](const std::string& pitch) {
        const std::string feet = "'FootL': dict(pitch=" + pitch + "), 'FootR': dict(pitch=" + pitch + ")";
        return Judged("**keyed(*[(f, {'Hips': dict(location=[x, 0, -0.2]), " + feet +
                      "}) for f, x in ((0, 0), (60, 0.3))])")
            .as_file({{"style", Value::Dict{{"intent", "idle"}}}});
    };
    CHECK(tread("-60").items().empty());
    CHECK(tread("0").has(Code::GroundPenetration));
}

TEST_CASE("a target out of reach is reported only at full weight") {
    const Vec3 far(-0.1, 3, 0.92);
    CHECK_THAT(
        Judged(kLimbs + driving("ik_foot_L=" + path_through({far}))).finding(Code::IkUnreachable).fact->size,
        near(2160, 0.01));
    CHECK(Judged(kLimbs + driving("ik_foot_L=" + path_through({far}, "ikfk=0.9"))).warnings().empty());
}

TEST_CASE("a foot that skates is reported, and one that rolls or keeps a steady pace is not") {
    const std::string low = "{'Hips': dict(location=[0, 0, -0.1])}";
    const std::string skate =
        kLimbs + driving("ik_foot_L=" + path_through({{-0.1, 0, 0.08}, {-0.1, 0.02, 0.08}}), low);
    CHECK_THAT(Judged(skate).finding(Code::FootSlide).fact->size, near(20, 0.01));
    CHECK(Judged(skate, builtin_model(), {{Code::FootSlide, 25}}).warnings().empty());
    CHECK(Judged(kLimbs + driving("ik_foot_L=[dict(frame=f, location=[-0.1, 0, 0.08], roll=r) for f, r in "
                                  "((0, -25), (60, 70))]",
                                  low))
              .warnings()
              .empty());

    const auto walk = [&low](const std::string& middle) {
        return Judged(kLimbs + "loop=True, " +
                      driving("**{'ik_foot_' + s: [dict(frame=(f + start) % 60, location=[x, y, z]) for f, "
                              "y, z in ((0, 0.2, 0.08), (15, " +
                                  middle +
                                  ", 0.08), (30, -0.2, 0.08), (45, 0, 0.2))] for s, x, start in (('L', -0.1, "
                                  "0), ('R', 0.1, 30))}",
                              low));
    };
    CHECK(walk("0").warnings().empty());
    CHECK_THAT(walk("0.05").finding(Code::FootSlide).fact->size, near(50, 0.01));
}

TEST_CASE("ground contact makes a keyed walk clean, whatever its curve or rig") {
    for (const char* curve : {"linear", "ease_in_out", "smooth"}) {
        for (const Model& model : varied_humanoids())
            CHECK(Judged(kPlanted + "style=dict(intent='locomotion'), " + walk_keys(true, curve), model)
                      .warnings()
                      .empty());
    }
}

TEST_CASE("ground contact lifts a swinging foot clear, and keeps the pace on a slope") {
    CHECK(Judged(kPlanted + "**keyed((0, {}), (20, legs((80, 10), (0, 0))), (40, {}), curve='ease_in_out')")
              .warnings()
              .empty());
    CHECK(Judged(kPlanted + "loop=True, **keyed((0, {}), (15, legs((50, 90), (0, 0))), (30, {}), (45, "
                            "legs((0, 0), (50, 90))))")
              .warnings()
              .empty());
    CHECK(Judged(kPlanted + "ground=dict(slope_deg=15), " + walk_keys(true)).warnings().empty());
}

TEST_CASE("the ground rules are loose until a spec asks for contact, and scale with the rig") {
    const auto sunk = [](const std::string& depth) {
        return "**keyed((0, {'Hips': dict(location=[0, 0, -" + depth + "])}))";
    };
    CHECK(Judged(sunk("0.03")).finding(Code::GroundPenetration).severity == Severity::Note);
    CHECK_THAT(Judged(sunk("0.49")).finding(Code::GroundPenetration).fact->size, near(490, 0.01));
    CHECK(Judged(sunk("0.49")).as_file({}).has(Code::GroundPenetration));
    CHECK(Judged(kLimbs + driving("ik_foot_L=" + path_through({{-0.1, 0, 0.06}}),
                                  "{'Hips': dict(location=[0, 0, -0.1])}"))
              .finding(Code::GroundPenetration)
              .severity == Severity::Warning);
    Joints giant = humanoid_joints();
    for (Joint& joint : giant) joint.position *= 20;
    CHECK(Judged(sunk("0.49"), scrambled_model(giant)).warnings().empty());
    const std::string spin = "**keyed((0, {}), (60, {'Hips': dict(yaw=100)}))";
    CHECK(Judged(spin).warnings().empty());
    CHECK(Judged("style=dict(intent='idle'), " + spin).finding(Code::FootSlide).severity ==
          Severity::Warning);
}

TEST_CASE("a loop that jumps or jolts at its seam is reported, unless it snaps on purpose") {
    const std::string open = "**keyed((0, {}), (60, {'Head': dict(yaw=40)})";
    CHECK_THAT(Judged("loop=True, " + open + ")").finding(Code::LoopSeam).fact->size, near(40, 0.01));
    CHECK(Judged(open + ")").as_file({{"loop", true}}).has(Code::LoopSeam));
    CHECK(Judged("loop=True, **keyed((0, {}), (30, {'Head': dict(yaw=40)}), curve='constant')")
              .warnings()
              .empty());
    CHECK(Judged("loop=True, **keyed((0, {}), (30, {'Head': dict(yaw=80)}))").warnings().empty());
    const Judged jolt(
        "loop=True, poses={'a': {}, 'b': {'Head': dict(yaw=80)}}, phases=[dict(frames=[0, 30], pose='a', "
        "timing_curve='ease_out'), dict(frames=[30, 60], pose='b', timing_curve='ease_in')]");
    CHECK_THAT(jolt.finding(Code::LoopSeam).fact->size, near(80 * kPi, 0.5));
}

TEST_CASE("knees that straighten at a gentle seam are no jolt") {
    const Judged bow(
        "loop=True, ik_hints={'feet': 'ground_contact'}, "
        "poses={'a': {}, 'b': {'Hips': dict(location=[0, -0.05, -0.1]), 'Head': dict(yaw=80)}}, "
        "phases=[dict(frames=[0, 30], pose='a', timing_curve='ease_in_out'), "
        "dict(frames=[30, 60], pose='b', timing_curve='ease_in_out')]");
    CHECK(bow.warnings().empty());
}

TEST_CASE("a seam's jolt is held against a leg's in mid-clip, though that leg starts straight") {
    const auto turn = [](const std::string& layers) {
        return Judged(
            "loop=True, poses={'a': {}, 'b': {'Head': dict(yaw=80)}}, phases=[dict(frames=[0, 30], pose='a', "
            "timing_curve='ease_out'), dict(frames=[30, 60], pose='b', timing_curve='ease_in')], "
            "procedural_layers=[" +
            layers + "]");
    };
    CHECK(turn("").finding(Code::LoopSeam).fact->bone == "Head");
    CHECK(turn("dict(type='sway', target='UpperLegL', frames=[20, 40], period_frames=20, amplitude_deg=15)")
              .warnings()
              .empty());
}

TEST_CASE("a pop is reported, unless it is a snap") {
    const auto turn = [](const std::string& yaw, const std::string& curve) {
        return Judged("**keyed((0, {}), (30, {}), (31, {'Head': dict(yaw=" + yaw + ")}), curve='" + curve +
                      "')");
    };
    CHECK_THAT(turn("160", "linear").finding(Code::PosePop).fact->size, near(160, 0.01));
    CHECK_THAT(turn("300", "linear").finding(Code::PosePop).fact->size, near(300, 0.01));
    CHECK_FALSE(turn("160", "constant").diagnostics.has(Code::PosePop));
    CHECK(turn("160", "linear").as_file({{"fps", 30}}).has(Code::PosePop));
    CHECK_FALSE(turn("160", "constant").as_file({{"fps", 30}}).has(Code::PosePop));
}

TEST_CASE("travel is no fault of a loop's seam, on a body without hips or in a climb") {
    const Model snake{
        .skeleton =
            Skeleton({{.name = "a"}, {.name = "b", .parent = 0, .rest = {.translation = Vec3::UnitZ()}}})};
    CHECK(Judged("loop=True, root_motion=dict(velocity=[0, 0.5, 0])", snake).warnings().empty());
    CHECK(Judged("loop=True, root_motion=dict(velocity=[0, 0, 0.5])").warnings().empty());
}

TEST_CASE("ground contact leaves no slide or seam in a blind walk, in place or on its way") {
    const std::string steps =
        "(((18, 2), (-11, 9)), ((3, 3), (17, 42)), ((-11, 9), (18, 2)), ((17, 42), (3, 3)), ((18, 2), (-11, "
        "9)))";
    const std::string pace = GENERATE("0", "0.25");
    const Judged walk(
        kPlanted +
        "loop=True, root_motion='extract', **keyed(*[(15 * i, {**legs(*pair), 'Hips': dict(location=[0, " +
        pace + " * i, 0])}) for i, pair in enumerate(" + steps + ")], curve='" +
        (pace == "0" ? "ease_in_out" : "linear") + "')");
    CHECK(said(walk.diagnostics, Code::FootSlide).empty());
    CHECK_THAT(said(walk.diagnostics, Code::LoopSeam), !has_text("jumps"));
}

TEST_CASE("a walk that goes backward is reported, unless it says so") {
    CHECK(Judged(kPlanted + "style=dict(intent='locomotion'), " + walk_keys(false))
              .diagnostics.has(Code::BackwardGait));
    CHECK(Judged(kPlanted + "style=dict(intent='locomotion', direction='Forward'), " + walk_keys(false))
              .diagnostics.has(Code::BackwardGait));
    CHECK_FALSE(
        Judged(kPlanted + "style=dict(intent='locomotion', direction='backward'), " + walk_keys(false))
            .diagnostics.has(Code::BackwardGait));
}

TEST_CASE("arms that stay in a T-pose get a note") {
    CHECK(
        Judged("conventions=dict(neutral='rest')", scrambled_humanoid()).diagnostics.has(Code::ArmsInTPose));
    CHECK_FALSE(Judged("", scrambled_humanoid()).diagnostics.has(Code::ArmsInTPose));
}

TEST_CASE("a spec that lowers the arms itself is told to count from rest") {
    const auto verdict = [](const std::string& arm, const Model& model, const std::string& more = "") {
        return said(Judged(more + "**keyed((0, {'UpperArmL': dict(" + arm + ")}))", model).diagnostics,
                    Code::ArmsLoweredTwice);
    };
    const Model a_posed = scrambled_humanoid({}, {45, 20, 0.02});
    CHECK_THAT(verdict("roll=75, pitch=15", scrambled_humanoid()), has_text(R"("neutral": "rest")"));
    CHECK_FALSE(verdict("roll=70, pitch=50", scrambled_humanoid()).empty());
    CHECK_FALSE(verdict("roll=38", a_posed).empty());
    CHECK(verdict("roll=75", scrambled_humanoid(), "conventions=dict(neutral='rest'), ").empty());
    // Raised sideways, held close, and reaching across the chest.
    for (const char* arm : {"roll=-75", "roll=12", "pitch=20, roll=30", "pitch=80, yaw=-40, roll=30"}) {
        CAPTURE(arm);
        CHECK(verdict(arm, scrambled_humanoid()).empty());
        CHECK(verdict(arm, a_posed).empty());
    }
}

TEST_CASE("overlapping phases, stray frames and degrees in place of radians are reported") {
    CHECK(Judged("poses={'a': {}}, phases=[dict(frames=[0, 40], pose='a'), dict(frames=[20, 60], pose='a')]")
              .diagnostics.has(Code::PhaseOverlap));
    CHECK(Judged("poses={'a': {}}, phases=[dict(frames=[0, 40], pose='a'), dict(frames=[20, 60])]")
              .warnings()
              .empty());
    CHECK_THAT(Judged("procedural_layers=[dict(type='recoil', target='Chest', frame=99)]")
                   .finding(Code::FrameOutOfRange)
                   .message,
               has_text("frame 99"));
    CHECK_THAT(Judged("contacts=[dict(bone='FootL', frames=[0, 61])]").finding(Code::FrameOutOfRange).message,
               has_text("frame 61"));
    CHECK_THAT(Judged("procedural_layers=[dict(type='sway', target='Head', amplitude=2)]")
                   .finding(Code::AmplitudeTooLarge)
                   .help,
               has_text("\"amplitude_deg\": 2"));
}

TEST_CASE("a head that goes into the ground is found by its flesh, though every joint is above it") {
    const auto lying = [](const std::string& height) {
        return Judged("**keyed((0, {'Hips': dict(pitch=-90, location=[0, 0, " + height +
                      "]), 'Head': dict(pitch=-60)}))");
    };
    const Judged sunk = lying("-0.9");
    CHECK(sunk.at("Head", 0).z() > 0);
    CHECK_THAT(said(sunk.diagnostics, Code::GroundPenetration), has_text("\"Head\""));
    CHECK(said(lying("-0.6").diagnostics, Code::GroundPenetration).empty());
}

}  // namespace animspec::test
