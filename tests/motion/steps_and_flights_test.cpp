#include "support/feet.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const std::string kSteps = "ik_hints=dict(feet='step'), ";
const std::string kJump =
    "ik_hints=dict(feet='ground_contact'), **keyed((0, legs((0, 0), (0, 0))), (12, legs((55, 95), (55, "
    "95))), "
    "(20, legs((5, 8), (5, 8))), (29, legs((80, 110), (80, 110))), (38, legs((15, 25), (15, 25))), "
    "(46, legs((50, 90), (50, 90))), (60, legs((0, 0), (0, 0))), curve='smooth')";
const std::string kStroll =
    "duration_frames=90, gait=dict(type='walk', speed=[dict(frame=f, value=v) for f, v in ((0, 0), (20, 1), "
    "(70, 1), (90, 0))])";

Vec3 centre_at(const BakedSpec& take, int frame) {
    return take.rig->space.to_character(
        centre_of_mass(take.rig->volumes(), {take.rig->skeleton(), take.pose(frame)}));
}

}  // namespace

TEST_CASE("feet step after hips that move and turn away") {
    for (const char* bone : {"Hips", "Root"}) {
        const BakedSpec take(kSteps + "**keyed((0, {}), (50, {'" + bone +
                             "': dict(yaw=90, location=[0, 0.8, 0])}), curve='ease_in_out')");
        for (const std::size_t leg : {0, 1}) CHECK(frames_keeping_pace(take, leg) >= 25);
        const Vec3 from_hips = take.rest("FootL") - take.rest("Hips");
        const Vec3 wanted = take.at("Hips", 60) + Vec3(-from_hips.y(), from_hips.x(), from_hips.z());
        CHECK(distance(take.at("FootL", 60), wanted) < 0.005);
        CHECK(distance(take.carried("FootR", kForward, 60), -kRight) < 1e-6);
        CHECK(largest_jolt(take, "Hips") < 0.012);
    }
}

TEST_CASE("a lean takes no step, and a lunge in a loop comes back") {
    const BakedSpec lean(kSteps +
                         "**keyed((0, {}), (30, {'Hips': dict(yaw=20, location=[0.08, 0, -0.05])}))");
    CHECK(lean.largest_step("FootL") + lean.largest_step("FootR") < 1e-6);
    const BakedSpec lunge(
        kSteps +
        "loop=True, duration_frames=90, **keyed((0, {}), (10, {}), (30, {'Hips': dict(location=[0, 0.5, "
        "-0.1])}), "
        "(50, {'Hips': dict(location=[0, 0.5, -0.1])}), (80, {}), curve='ease_in_out', end=90)");
    CHECK(distance(lunge.at("FootL", 42), lunge.rest("FootL") + 0.5 * kForward) < 1e-4);
    CHECK(lunge.baked.clip.snaps().empty());
}

TEST_CASE("in flight the centre of mass falls at g, and the legs push it there") {
    const BakedSpec take("airborne=[[20, 38]], " + kJump);
    for (int frame = 21; frame < 38; ++frame)
        CHECK(distance(900 * (centre_at(take, frame - 1) - 2 * centre_at(take, frame) +
                              centre_at(take, frame + 1)),
                       -9.81 * kUp) < 1e-6);
    CHECK(frames_keeping_pace(take, 0) == 42);
    CHECK_THAT(30 * (take.at("Hips", 20) - take.at("Hips", 19)).z(), near(9.81 * 0.3, 0.6));
    CHECK(largest_jolt(take, "Hips") < 0.035);
}

TEST_CASE("a flight that cannot be is an error") {
    const auto verdict = [](const std::string& keys) {
        return said(BakedSpec(keys).diagnostics, Code::InvalidValue);
    };
    CHECK_THAT(verdict("airborne=[[50, 70]]"), has_text("from frame 0 to 60"));
    CHECK_THAT(verdict("airborne=[[10, 30], [20, 40]]"), has_text("overlaps"));
    CHECK_THAT(verdict("airborne=[[10, 30]], gait=dict(type='walk')"), has_text("sequence"));
}

TEST_CASE("travel is bent to arrive exactly, with the feet planted") {
    const BakedSpec take(kStroll + ", root_motion=dict(arrive=[-1, 2.4, 0], turn_deg=60)");
    CHECK(distance(take.at("Root", 90), Vec3(-1, 2.4, 0)) < 1e-6);
    CHECK_THAT(degrees(take.baked.trajectory.net().heading), near(60, 1e-6));
    for (const std::size_t leg : {0, 1}) CHECK(frames_keeping_pace(take, leg) >= 40);
    CHECK_THAT(
        said(BakedSpec(kStroll + ", root_motion=dict(arrive=[0, 9, 0])").diagnostics, Code::InvalidValue),
        has_text("from 0 to 3.5"));
    CHECK_THAT(said(BakedSpec("root_motion=dict(arrive=[0, 1, 0])").diagnostics, Code::InvalidValue),
               has_text("stays in place"));
}

TEST_CASE("legs that are long in the air keep their pose when travel is bent") {
    const std::string dive =
        "**keyed((0, {}), (10, {'Hips': dict(location=[0, 0.2, 0.6]), 'UpperLegL': dict(pitch=90)}),"
        "(50, {'Hips': dict(location=[0, 3.8, 0.6]), 'UpperLegL': dict(pitch=-30)}), (60, {'Hips': "
        "dict(location=[0, 4, 0]), 'UpperLegL': {}}))";
    const BakedSpec plain(dive);
    const BakedSpec take("root_motion=dict(arrive=[0, 2, 0]), " + dive);
    for (const int frame : {20, 30, 40})
        CHECK(distance(take.at("FootL", frame) - take.at("Hips", frame),
                       plain.at("FootL", frame) - plain.at("Hips", frame)) < 0.005);
}

TEST_CASE("a curving take becomes one straight cycle that loops") {
    Shelf shelf;
    shelf.add("take",
              "duration_frames=108, root_motion='extract', gait=dict(type='walk', speed=1.1, turn_deg=30)");
    shelf.add("bow", "**keyed((0, {}), (60, {'Spine': dict(pitch=40)}))");
    const BakedSpec take = shelf.play("duration_frames=None, source=dict(clip='take', cycle='auto')");
    CHECK(take.baked.clip.loop);
    CHECK(take.baked.clip.last_frame() == 36);
    CHECK(take.baked.clip.snaps().empty());
    CHECK(distance(take.at("Hips", 36) - take.at("Hips", 0), 1.32 * kForward) < 0.01);
    CHECK(take.baked.events.size() == 2);
    CHECK_THAT(said(shelf.play("source=dict(clip='bow', cycle='auto')").diagnostics, Code::InvalidValue),
               has_text("no cycle"));
}

TEST_CASE("a source plays backward, and holds and ramps by its keys") {
    Shelf shelf;
    shelf.add("lunge",
              "events=[dict(frame=20, name='hit')], **keyed((0, {}), (60, {'Spine': dict(pitch=60), 'Root': "
              "dict(location=[0, 3, 0])}))");
    const BakedSpec back = shelf.play("source=dict(clip='lunge', reverse=True)");
    CHECK_THAT(back.pitch("Spine", 15), near(45, 1e-3));
    CHECK(distance(back.at("Root", 60) - back.at("Root", 0), -3 * kForward) < 1e-4);
    CHECK(back.baked.events == std::vector<Event>{{40, "hit"}});
    const BakedSpec held = shelf.play(
        "duration_frames=None, source=dict(clip='lunge', time=[dict(frame=f, value=v) for f, v in ((0, 0), "
        "(10, 20), (16, 20), (26, 50), (30, 42))])");
    CHECK(held.baked.clip.last_frame() == 30);
    for (const auto& [ours, theirs] : {std::pair{5, 10}, {13, 20}, {21, 35}, {28, 46}}) {
        CHECK_THAT(held.pitch("Spine", ours), near(theirs, 1e-3));
        CHECK_THAT(held.at("Root", ours).y(), near(theirs / 20.0, 1e-4));
    }
    CHECK(held.baked.events == std::vector<Event>{{10, "hit"}});
}

}  // namespace animspec::test
