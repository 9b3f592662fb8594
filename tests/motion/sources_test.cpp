#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const char* const kRamp = "duration_frames=20, **keyed((0, {}), (20, {'Spine': dict(pitch=20)}), end=20)";

std::string swinging_legs(int frames, double phase) {
    const std::string wave =
        "dict(type='sway', amplitude_deg=30, period_frames=" + std::to_string(frames) + ", target='UpperLeg";
    return "loop=True, duration_frames=" + std::to_string(frames) + ", procedural_layers=[" + wave +
           "L', phase_offset=" + std::to_string(phase) + "), " + wave +
           "R', phase_offset=" + std::to_string(phase + kPi) + ")]";
}

void check_spine(const BakedSpec& take, std::initializer_list<std::pair<int, double>> wanted) {
    for (const auto& [frame, pitch] : wanted) {
        INFO("frame " << frame);
        CHECK_THAT(take.pitch("Spine", frame), near(pitch, 1e-3));
    }
}

}  // namespace

TEST_CASE("a source gives the clip its length, holds its end, and takes poses on top") {
    Shelf shelf;
    shelf.add("ramp", kRamp);
    CHECK(shelf.play("source='ramp', duration_frames=None, fps=60").program.last_frame == 40);
    check_spine(
        shelf.play(
            "source='ramp', conventions=dict(neutral='standing'), **keyed((0, {'Spine': dict(pitch=5)}))"),
        {{10, 15}, {50, 25}});
    check_spine(shelf.play("source=dict(clip='ramp', trim=[4, 16], speed=2)"), {{0, 4}, {3, 10}, {30, 16}});
    CHECK(shelf.play("source=dict(clip='ramp', trim=[4, 16], speed=2), duration_frames=None")
              .program.last_frame == 6);
}

TEST_CASE("a source's snaps stay snaps") {
    const BakedSpec take =
        Shelf()
            .add("a", "**keyed((0, {}), (30, {'Spine': dict(pitch=40)}), curve='constant')")
            .play("source=dict(clip='a', speed=2)");
    check_spine(take, {{14, 0}, {15, 40}});
    REQUIRE(take.baked.clip.snaps().size() == 1);
    CHECK(take.baked.clip.snaps_at(15));
}

TEST_CASE("a blend is linear along one parameter, and exact at its samples over two") {
    Shelf shelf;
    shelf.add_held({0, 10, 40});
    check_spine(
        shelf.play("source=dict(by='v', blend=[dict(source=s, at=a) for s, a in (('40', 3), ('0', 0), ('10', "
                   "1))]), parameters=dict(v=[dict(frame=0, value=-1), dict(frame=50, value=4)])"),
        {{0, 0}, {15, 5}, {20, 10}, {30, 25}, {60, 40}});
    check_spine(shelf.play("source=dict(by=['x', 'y'], blend=[dict(source=s, at=a) for s, a in (('0', [0, "
                           "0]), ('10', [1, 0]), ('40', [0, 1]))]), parameters=dict(x=0, y=[dict(frame=0, "
                           "value=0), dict(frame=60, value=1)])"),
                {{0, 0}, {60, 40}});
}

TEST_CASE("blended cycles keep their stride, and an idle does not slow them") {
    Shelf shelf;
    shelf.add("slow", swinging_legs(40, 0)).add("fast", swinging_legs(20, 2.5)).add_held({0});
    const std::string tree =
        "duration_frames=120, source=dict(by='v', blend=[dict(source=s, at=a) for a, s in enumerate(('0', "
        "'slow', 'fast'))]), ";
    const BakedSpec between = shelf.play(tree + "parameters=dict(v=1.5)");
    for (int frame = 0; frame <= 120; ++frame)
        CHECK_THAT(between.pitch("UpperLegL", frame), near(30 * std::sin(2 * kPi * frame / 30), 0.5));
    CHECK_THAT(shelf.play(tree + "parameters=dict(v=0.5)").pitch("UpperLegL", 50), near(15, 0.1));
}

TEST_CASE("a blend keeps the feet at the height that its sources have them") {
    const BakedSpec take =
        Shelf()
            .add_held({0})
            .add("low", "ik_hints=dict(feet='ground_contact'), **keyed((0, legs((60, 120), (60, 120))))")
            .play(
                "source=dict(by='v', blend=[dict(source='0', at=0), dict(source='low', at=1)]), "
                "parameters=dict(v=0.5)");
    CHECK(distance(take.at("FootL", 0), take.rest("FootL")) < 1e-4);
}

TEST_CASE("ground contact keeps a source's flight, and takes the slide out of one that travels") {
    Shelf shelf;
    shelf.add("hop",
              "**keyed((0, legs((25, 5), (-25, 10))), (30, legs((60, 100), (-20, 100))), (60, legs((-25, "
              "10), (25, 5))))");
    CHECK_THAT(shelf.play("source='hop', ik_hints=dict(feet='ground_contact')").at("Hips", 30).z(),
               near(0.95, 0.03));
    shelf.add("walk",
              "**keyed(*[(15 * i, {**legs(*pair), 'Hips': dict(location=[0, 0.33 * i, 0])}) for i, pair in "
              "enumerate((((25, 5), (-25, 10)), ((0, 5), (15, 55)), ((-25, 10), (25, 5)), ((15, 55), (0, "
              "5)), ((25, 5), (-25, 10))))])");
    const BakedSpec take = shelf.play("source='walk', ik_hints=dict(feet='ground_contact')");
    const auto sole = [&take](int frame) {
        return sole_points(*take.rig, take.rig->legs[0], PoseView(take.rig->skeleton(), take.pose(frame)));
    };
    for (int frame = 5; frame < 25; ++frame) {
        CHECK_THAT(take.program.ground.clearance(sole(frame)), near(0, 1e-6));
        CHECK(take.program.ground.slip(sole(frame), sole(frame + 1), Vec3::Zero()).norm() < 1e-6);
    }
}

TEST_CASE("a sequence repeats, holds, fades and leaves gaps neutral") {
    Shelf shelf;
    shelf.add("ramp", kRamp).add_held({10, 30});
    const BakedSpec cuts = shelf.play(
        "source=dict(sequence=[dict(source='ramp', frames=[0, 25], loop=True), dict(source='ramp', "
        "frames=[30, 60])])");
    check_spine(cuts, {{25, 5}, {28, 0}, {40, 10}, {60, 20}});
    CHECK(cuts.baked.clip.snaps_at(26));
    check_spine(shelf.play("source=dict(sequence=[dict(source='10', frames=[0, 19]), dict(source='30', "
                           "frames=[20, 50], fade_frames=10)])"),
                {{20, 10}, {25, 20}, {35, 30}, {45, 15}, {55, 0}});
}

TEST_CASE("a state machine follows its parameters, and moves on when a state has finished") {
    const BakedSpec take =
        Shelf()
            .add("ramp", kRamp)
            .add_held({10, 30})
            .play(R"(parameters=dict(go=[dict(frame=0, value=False), dict(frame=10, value=True)]),
        source=dict(states=dict(a='10', b='ramp', c='30'), transitions=[{'from': 'a', 'to': 'b', 'when': ['go', '==', True]}, {'from': 'b', 'to': 'c', 'when': 'finished', 'fade_frames': 10}]))");
    check_spine(take, {{9, 10}, {10, 0}, {25, 15}, {35, 25}, {60, 30}});
}

TEST_CASE("fades that are interrupted without end still mix as they should") {
    const BakedSpec take =
        Shelf().add_held({10, 30}).play(R"(parameters=dict(go=True), source=dict(states=dict(a='10', b='30'),
        transitions=[{'from': a, 'to': b, 'when': ['go', '==', True], 'fade_frames': 60} for a, b in ('ab', 'ba')]))");
    // A new fade starts on every frame. Each grows for eight frames, and then holds.
    double wanted = 10;
    for (int start = 0; start < 60; ++start)
        wanted = std::lerp(wanted, start % 2 == 0 ? 30 : 10, std::min(60 - start, 8) / 60.0);
    CHECK_THAT(take.pitch("Spine", 60), near(wanted, 0.3));
    for (int frame = 0; frame < 60; ++frame)
        CHECK(std::abs(take.pitch("Spine", frame + 1) - take.pitch("Spine", frame)) < 2);
}

TEST_CASE("a trim joins a state machine where it has got to") {
    const BakedSpec take =
        Shelf()
            .add("ramp", kRamp)
            .add_held({30})
            .play(
                R"(source=dict(states=dict(a='ramp', b='ramp', c='30'), trim=[25, 45], transitions=[{'from': a, 'to': b, 'when': 'finished'} for a, b in ('ab', 'bc')]))");
    check_spine(take, {{0, 5}, {14, 19}, {15, 30}});
}

TEST_CASE("overlays add or replace within their mask") {
    Shelf shelf;
    shelf.add("both", "**keyed((0, {'Spine': dict(pitch=20), 'Head': dict(pitch=40)}))").add_held({10});
    const BakedSpec added = shelf.play(
        "source='10', overlays=[dict(source='both', weight='w')], parameters=dict(w=[dict(frame=0, value=0), "
        "dict(frame=60, value=1)])");
    check_spine(added, {{0, 10}, {30, 20}});
    const BakedSpec replaced =
        shelf.play("source='10', overlays=[dict(source='both', mode='replace', mask=['Neck'])]");
    check_spine(replaced, {{0, 10}});
    CHECK_THAT(replaced.pitch("Head", 0), near(40, 1e-3));
}

TEST_CASE("mistakes in sources are reported") {
    Shelf shelf;
    shelf.add_held({10});
    const auto error = [&shelf](const std::string& keys) {
        return said(shelf.play(keys).diagnostics, Code::InvalidValue);
    };
    CHECK_THAT(error("source=dict(by='sped', blend=[dict(source='10', at=0)]), parameters=dict(speed=1)"),
               has_text("\"speed\"?"));
    CHECK_THAT(error("source=dict(by='v', blend=[dict(source='10', at=0)] * 2), parameters=dict(v=1)"),
               has_text("same place"));
    CHECK_THAT(error("source=dict(states=dict(calm='10'), initial='clam')"), has_text("\"calm\"?"));
    CHECK_THAT(error("source=dict(sequence=[None])"), has_text("one source or more"));
    CHECK_THAT(error("source=dict(states=dict(_idle='10'))"), has_text("is a remark"));
    CHECK_THAT(error("source=dict(by='v', blend=[dict(source='10', at=0)]), parameters=dict(v=[None])"),
               has_text("one key or more"));
    CHECK_THAT(error("source=dict(speed=2)"), has_text("one of \"clip\""));
    CHECK_THAT(error("duration_frames=None"), has_text("duration_frames"));
}

}  // namespace animspec::test
