#include "lint/judged.hpp"

namespace animspec::test {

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

}  // namespace animspec::test
