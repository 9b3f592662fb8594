#include "support/shelf.hpp"

namespace animspec::test {
namespace {

/// A quarter of a circle of 1 m to the left, in 30 frames.
const char* const kQuarter =
    "duration_frames=30, **keyed(*[(f, {'Hips': dict(yaw=3 * f, location=[__import__('math').cos(f * "
    "0.05235987756) - 1, "
    "__import__('math').sin(f * 0.05235987756), 0])}) for f in range(31)], end=30)";

/// It speeds up, swerves, turns and rises.
const char* const kSwerve =
    "**keyed((0, {}), (20, {'Hips': dict(yaw=10, location=[0, 0.2, 0]), 'Spine': dict(pitch=20)}), "
    "(60, {'Hips': dict(yaw=70, location=[-0.8, 2, 0.4])}))";

void check_same_motion(const BakedSpec& one, const BakedSpec& other) {
    for (int frame = 0; frame <= one.program.last_frame; ++frame) {
        INFO("frame " << frame);
        for (const char* bone : {"Hips", "HandL", "FootR"})
            CHECK(distance(one.at(bone, frame), other.at(bone, frame)) < 1e-4);
    }
}

std::vector<Event> events_in(const Shelf& shelf, const std::string& keys) {
    return shelf.play(keys).baked.events;
}

}  // namespace

TEST_CASE("a clip that is cut anywhere and joined is the clip again") {
    Shelf shelf;
    shelf.add("dash", std::string(GENERATE("", "root_motion='extract', ")) + kSwerve);
    const std::string cuts = GENERATE("(0, 1), (1, 33), (33, 60)", "(0, 20), (20, 21), (21, 59), (59, 60)");
    check_same_motion(
        shelf.play("source='dash'"),
        shelf.play("source=dict(sequence=[dict(source=dict(clip='dash', trim=cut), frames=cut) for cut in (" +
                   cuts + ")])"));
}

TEST_CASE("pieces that were baked apart join up too") {
    Shelf shelf;
    shelf.add("dash", kSwerve);
    shelf.add("start",
              "duration_frames=40, **keyed((0, {}), (20, {'Hips': dict(yaw=10, location=[0, 0.2, 0]), "
              "'Spine': dict(pitch=20)}), "
              "(40, {'Hips': dict(yaw=40, location=[-0.4, 1.1, 0.2]), 'Spine': dict(pitch=10)}), end=40)");
    shelf.add("end",
              "duration_frames=20, **keyed((0, {'Hips': dict(yaw=40, location=[-0.4, 1.1, 0.2]), 'Spine': "
              "dict(pitch=10)}), "
              "(20, {'Hips': dict(yaw=70, location=[-0.8, 2, 0.4]), 'Spine': {}}), end=20)");
    const BakedSpec joined = shelf.play(
        "source=dict(sequence=[dict(source='start', frames=[0, 40]), dict(source='end', frames=[40, 60])])");
    const BakedSpec whole = shelf.play("source='dash'");
    for (const int frame : {39, 40, 50, 60})
        CHECK(distance(joined.at("FootL", frame), whole.at("FootL", frame)) < 1e-4);
}

TEST_CASE("four laps of a quarter turn close a circle, on any rig and at any speed") {
    const std::string motion = GENERATE("", "root_motion='extract', ");
    Shelf shelf;
    shelf.add("quarter", motion + kQuarter, builtin_model());
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take = shelf.play(
            "source=dict(sequence=[dict(source=dict(clip='quarter', speed=2.5), frames=[0, 48], "
            "loop=True)]), duration_frames=48",
            model);
        CHECK(distance(take.at("Hips", 24) - take.at("Hips", 0), Vec3(-2, 0, 0) * take.rig->scale()) < 2e-3);
        CHECK(distance(take.carried("Hips", kForward, 24), -kForward) < 1e-3);
        CHECK(distance(take.at("HandL", 48), take.at("HandL", 0)) < 2e-3);
    }
    const BakedSpec mirrored = shelf.play("source=dict(clip='quarter', mirror=True), loop=True");
    CHECK(distance(mirrored.at("Hips", 60) - mirrored.at("Hips", 0), {2, 0, 0}) < 1e-3);
    CHECK_FALSE(mirrored.baked.seam_was_open);
}

TEST_CASE("a climbing loop keeps climbing") {
    Shelf shelf;
    shelf.add("root", "duration_frames=30, loop=True, root_motion=dict(velocity=[0, 0, 0.5])");
    shelf.add("hips",
              "duration_frames=30, **keyed((0, {}), (30, {'Hips': dict(location=[0, 0, 0.5])}), end=30)");
    const BakedSpec take =
        shelf.play(std::string("duration_frames=90, loop=True, source=") + GENERATE("'root'", "'hips'"));
    for (const int frame : {29, 31, 75, 90})
        CHECK_THAT(take.at("Hips", frame).z(), near(0.95 + frame / 60.0, 1e-5));
}

TEST_CASE("sitting down is no travel, so the next clip does not start further back") {
    const std::string seated = "{**legs((90, 90), (90, 90)), 'Hips': dict(location=[0, -0.42, -0.42])}";
    Shelf shelf;
    shelf.add("sit", "**keyed((0, {}), (60, " + seated + "))");
    const BakedSpec take = shelf.play(
        "duration_frames=120, source=dict(sequence=[dict(source='sit', frames=[0, 120], loop=True)])");
    CHECK(distance(take.at("Hips", 120), take.at("Hips", 60)) < 1e-6);
}

TEST_CASE("a take says how the game must move it") {
    const auto net_of = [](const BakedSpec& take) {
        return take.rig->space.to_character(take.baked.trajectory.net().shift);
    };
    CHECK(distance(net_of(BakedSpec("duration_frames=30, loop=True, gait=dict(type='walk', speed=1.2)")),
                   {0, 1.2, 0}) < 1e-9);
    CHECK(distance(net_of(BakedSpec("root_motion=dict(velocity=[0.5, 0, 0.1])")), {1, 0, 0.2}) < 1e-9);
    CHECK(net_of(BakedSpec("**keyed((0, {}), (30, {'Hips': dict(location=[0.05, 0, 0])}))")).isZero());
    const BakedSpec quarter(std::string(GENERATE("", "root_motion='extract', ", "root_motion='in_place', ")) +
                            kQuarter);
    CHECK(distance(net_of(quarter), {-1, 1, 0}) < 1e-6);
    CHECK_THAT(degrees(quarter.baked.trajectory.net().heading), near(90, 1e-6));
    CHECK_THAT(quarter.baked.trajectory.length(), near(kPi / 2, 1e-3));

    Shelf shelf;
    shelf.add("walk", "duration_frames=30, loop=True, gait=dict(type='walk', speed=1.2, direction_deg=180)");
    CHECK(distance(net_of(shelf.play("source='walk', duration_frames=30")), {0, -1.2, 0}) < 0.03);
}

TEST_CASE("turning into a stance is no turn, and a shuffle on the spot is no walk") {
    Shelf shelf;
    shelf.add("aim", "**keyed((0, {}), (60, {'Hips': dict(yaw=45), 'UpperArmL': dict(pitch=90)}))");
    shelf.add("shuffle",
              "**keyed((0, legs((0, 0), (0, 0))), (20, legs((-15, 0), (0, 0))), (40, legs((0, 0), (0, 0))))");
    for (const std::string name : {"aim", "shuffle"}) {
        const BakedSpec take = shelf.play("source='" + name + "'");
        CHECK_FALSE(take.baked.trajectory.travels());
        CHECK(take.baked.contacts.pace.empty());
    }
}

TEST_CASE("an event on a source's last frame survives a length that rounds down") {
    Shelf shelf;
    shelf.add("throw",
              "events=[dict(frame=60, name='done')], **keyed((0, {}), (60, {'Spine': dict(pitch=9)}))");
    CHECK(events_in(shelf, "source=dict(clip='throw', speed=1.4), duration_frames=None").size() == 1);
    CHECK(events_in(shelf, "source=dict(clip='throw', speed=1.8), duration_frames=None") ==
          std::vector<Event>{{33, "done"}});
}

TEST_CASE("ground contact keeps a source's knee on the side that it bends to") {
    Shelf shelf;
    shelf.add(
        "hock",
        "**keyed((0, {**legs((-20, -40), (-20, -40)), 'FootL': dict(pitch=-20), 'FootR': dict(pitch=-20)}))");
    const BakedSpec take = shelf.play("source='hock', ik_hints=dict(feet='ground_contact')");
    CHECK(take.at("LowerLegL", 30).y() < take.at("FootL", 30).y() - 0.1);
}

TEST_CASE("a source's events come through trims, speeds, mirrors, laps, strips and blends") {
    Shelf shelf;
    shelf
        .add("swing",
             "loop=True, events=[dict(frame=0, name='go'), dict(frame=20, name='footstep_L')], **keyed((0, "
             "{'Spine': dict(yaw=9)}))")
        .add_held({10});
    using Events = std::vector<Event>;
    CHECK(events_in(shelf,
                    "source=dict(clip='swing', trim=[10, 40], speed=2, mirror=True), duration_frames=40") ==
          Events{{5, "footstep_R"}});
    CHECK(events_in(shelf, "source='swing', duration_frames=120") ==
          Events{{0, "go"}, {20, "footstep_L"}, {60, "go"}, {80, "footstep_L"}});
    CHECK(events_in(shelf, "source='swing', loop=True, fps=15, duration_frames=30") ==
          Events{{0, "go"}, {10, "footstep_L"}});
    CHECK(events_in(shelf,
                    "source=dict(sequence=[dict(source='swing', frames=[0, 10]), dict(source='swing', "
                    "frames=[10, 60])])") == Events{{0, "go"}, {10, "go"}, {30, "footstep_L"}});
    const std::string blend =
        "source=dict(by='x', blend=[dict(source='swing', at=0), dict(source='10', at=1)]), "
        "parameters=dict(x=";
    CHECK(events_in(shelf, blend + "0.4)") == Events{{0, "go"}, {20, "footstep_L"}});
    CHECK(events_in(shelf, blend + "0.6)").empty());
    CHECK(events_in(shelf, "overlays=[dict(source='swing')]") == Events{{0, "go"}});
    CHECK(events_in(shelf, "source=dict(clip='swing', events=False)").empty());
}

TEST_CASE("a footstep that a source brings is not added again") {
    Shelf shelf;
    const std::string walk = "duration_frames=30, loop=True, gait=dict(type='walk', speed=1.2)";
    shelf.add("walk", walk);
    CHECK(events_in(shelf,
                    "source='walk', duration_frames=30, loop=True, ik_hints=dict(feet='ground_contact')") ==
          BakedSpec(walk).baked.events);
}

TEST_CASE("ground contact over a source keeps its stance, whatever the poses do with the hips") {
    Shelf shelf;
    shelf.add("guard",
              "ik_hints=dict(feet='ground_contact'), **keyed((0, {**legs((30, 25), (-20, 20)), 'Hips': "
              "dict(yaw=40)}))");
    const BakedSpec plain = shelf.play("source='guard'");
    const BakedSpec take = shelf.play(
        "source='guard', ik_hints=dict(feet='ground_contact'), **keyed((0, {}), (40, {'Hips': dict(pitch=10, "
        "location=[0.05, 0, -0.2])}))");
    for (const int frame : {0, 20, 60}) {
        for (const char* foot : {"FootL", "FootR"})
            CHECK(distance(take.at(foot, frame), plain.at(foot, frame)) < 1e-4);
    }
    CHECK_THAT(take.at("Hips", 60).z() - plain.at("Hips", 60).z(), near(-0.2, 0.005));
}

TEST_CASE("ground contact closes a loop that travels, with its feet still") {
    Shelf shelf;
    shelf.add("walk",
              "duration_frames=30, loop=True, gait=dict(type='walk', speed=1.2), "
              "root_motion=dict(velocity=[0, 1.3, 0])");
    const BakedSpec take =
        shelf.play("source='walk', duration_frames=30, loop=True, ik_hints=dict(feet='ground_contact')");
    CHECK_FALSE(take.baked.seam_was_open);
    CHECK(distance(take.at("ToeL", 6), take.at("ToeL", 14)) < 1e-4);
    CHECK_THAT(take.at("Hips", 30).y() - take.at("Hips", 0).y(), near(1.3, 1e-5));
}

TEST_CASE("ground contact leaves a clean walk as it is") {
    Shelf shelf;
    shelf.add("walk", "duration_frames=30, loop=True, gait=dict(type='walk', speed=1.2)");
    const std::string keys = "source='walk', duration_frames=30, loop=True";
    const BakedSpec plain = shelf.play(keys);
    const BakedSpec take = shelf.play(keys + ", ik_hints=dict(feet='ground_contact')");
    for (int frame = 3; frame < 12; ++frame)
        CHECK(distance(take.at("ToeL", frame), plain.at("ToeL", frame)) < 0.003);
}

TEST_CASE("a retarget that carries few of the moving bones over says which are lost") {
    Shelf shelf;
    shelf.add("scuttle", "duration_frames=30, loop=True, gait=dict(type='walk')", builtin_model("spider"));
    shelf.add("walk", "duration_frames=30, loop=True, gait=dict(type='walk')", builtin_model());
    CHECK_THAT(said(shelf.play("source='scuttle'").diagnostics, Code::UnboundTrack), has_text("leg_"));
    CHECK(all_said(shelf.play("source='walk'", scrambled_humanoid()).diagnostics).empty());
}

}  // namespace animspec::test
