#include "lint/judged.hpp"

namespace animspec::test {
namespace {

std::string walk_keys(bool forward, const std::string& curve = "linear") {
    const std::string left_up = "legs((15, 55), (0, 5))";
    const std::string right_up = "legs((0, 5), (15, 55))";
    return "loop=True, **keyed((0, legs((25, 5), (-25, 10))), (15, " + (forward ? right_up : left_up) +
           "), (30, legs((-25, 10), (25, 5))), (45, " + (forward ? left_up : right_up) + "), curve='" +
           curve + "')";
}

}  // namespace

TEST_CASE("a swimmer's feet have no ground") {
    const std::string sunk = "**keyed((0, {'Hips': dict(location=[0, 0, -0.1])}))";
    CHECK(Judged(sunk).diagnostics.has(Code::GroundPenetration));
    const Judged swimming("style=dict(intent='swim'), " + sunk);
    CHECK(swimming.warnings().empty());
    CHECK(swimming.as_file({}).has(Code::GroundPenetration));
    CHECK_FALSE(swimming.as_file({}, "Swim_Idle").has(Code::GroundPenetration));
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
