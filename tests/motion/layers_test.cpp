#include "support/baked_spec.hpp"

namespace animspec::test {

TEST_CASE("waves add to the pose and to each other") {
    const BakedSpec take(R"(**keyed((0, {"Chest": dict(pitch=10)})), procedural_layers=[
        dict(type="breathing", target="Chest", period_frames=40, amplitude=0.02),
        dict(type="sway", target="Chest", amplitude_deg=3, phase_offset=1),
        dict(type="bob", target="Hips", period_frames=30, amplitude=0.05)])",
                         scrambled_humanoid({3, 90, 0.01}));
    for (int frame = 0; frame <= 60; ++frame) {
        const double turn = 2 * kPi * frame;
        CHECK_THAT(take.pitch("Chest", frame),
                   near(10 + degrees(0.02) * std::sin(turn / 40) + 3 * std::sin(turn / 60 + 1), 1e-9));
        CHECK(distance(take.at("Hips", frame) - take.rest("Hips"), 0.05 * std::sin(turn / 30) * kUp) < 1e-9);
    }
}

TEST_CASE("a loop fits whole cycles, and says so") {
    const BakedSpec take(
        "loop=True, procedural_layers=[dict(type='sway', target='Head', period_frames=27, "
        "amplitude_deg=10)]");
    CHECK_THAT(take.pitch("Head", 35), near(10 * std::sin(2 * kPi * 35 / 30), 1e-9));
    CHECK_THAT(said(take.diagnostics, Code::PeriodAdjusted), has_text("became 30"));
}

TEST_CASE("a window confines and fades a layer") {
    const BakedSpec take(
        "procedural_layers=[dict(type='sway', target='Head', period_frames=20, amplitude_deg=10, frames=[20, "
        "60], fade_frames=10)]");
    CHECK_THAT(take.pitch("Head", 5), near(0, 1e-9));
    CHECK_THAT(take.pitch("Head", 25), near(5, 1e-9));
    CHECK_THAT(take.pitch("Head", 45), near(10, 1e-9));
}

TEST_CASE("noise depends on its seed, and not on the rig or on other layers") {
    const std::string noise =
        "procedural_layers=[dict(type='noise', target='Head', amplitude=0.1, frequency=1";
    const double alone = BakedSpec(noise + ")]").pitch("Head", 17);
    CHECK(std::abs(alone) <= degrees(0.1));
    CHECK_THAT(BakedSpec(noise + "), dict(type='noise', target='Spine')][::-1]", scrambled_humanoid())
                   .pitch("Head", 17),
               near(alone, 1e-9));
    CHECK(std::abs(BakedSpec(noise + ", seed=1)]").pitch("Head", 17) - alone) > 0.01);
}

}  // namespace animspec::test
