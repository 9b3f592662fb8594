#include "lint/judged.hpp"

namespace animspec::test {

TEST_CASE("a target out of reach is reported only at full weight") {
    const Vec3 far(-0.1, 3, 0.92);
    CHECK_THAT(
        Judged(kLimbs + driving("ik_foot_L=" + path_through({far}))).finding(Code::IkUnreachable).fact->size,
        near(2160, 0.01));
    CHECK(Judged(kLimbs + driving("ik_foot_L=" + path_through({far}, "ikfk=0.9"))).warnings().empty());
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

}  // namespace animspec::test
