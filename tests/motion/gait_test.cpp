#include "support/dice.hpp"
#include "support/feet.hpp"

namespace animspec::test {
namespace {

std::string gait(const std::string& keys, const std::string& more = "") {
    return "gait=dict(" + keys + "), " + more;
}

std::string speeds(const std::string& pairs) {
    return "speed=[dict(frame=f, value=v) for f, v in (" + pairs + ")]";
}

std::string refusal(const std::string& keys) {
    return said(BakedSpec(keys).diagnostics, Code::InvalidValue);
}

double knee_deg(const BakedSpec& take, int frame) {
    return degrees(take.rig->legs[0].in_world({take.rig->skeleton(), take.pose(frame)}).flexion());
}

/// The built-in humanoid with its legs in one piece.
Model without_knees() {
    Model model = builtin_model();
    std::vector<Bone> bones;
    std::vector<BoneIndex> kept(model.skeleton.size(), kNoBone);
    for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
        Bone own = model.skeleton[bone];
        if (own.name.starts_with("LowerLeg") || (own.parent != kNoBone && kept[own.parent] == kNoBone))
            continue;
        if (own.parent != kNoBone) own.parent = kept[own.parent];
        if (own.name.starts_with("UpperLeg"))
            own.tail = model.skeleton.rest_world()[bone].point_to_local(
                horizontal(model.skeleton.rest_position(bone)));
        kept[bone] = static_cast<BoneIndex>(bones.size());
        bones.push_back(own);
    }
    return {.skeleton = Skeleton(bones)};
}

}  // namespace

TEST_CASE("a gait's planted feet move with the ground, in any direction and on a slope") {
    for (const Model& model : varied_humanoids()) {
        for (const int direction : {0, 90, 180}) {
            const BakedSpec take(gait("type='walk', speed=0.9, direction_deg=" + std::to_string(direction),
                                      "loop=True, duration_frames=30, ground=dict(slope_deg=10), **keyed((0, "
                                      "{'Hips': dict(pitch=10)}), end=30)"),
                                 model);
            const Vec3 pace = turn_about(Vec3::UnitY(), radians(direction)) * take.rig->space.forward * -0.03;
            for (const std::size_t leg : {0, 1}) CHECK(frames_keeping_pace(take, leg, pace) >= 16);
            CHECK(take.baked.clip.snaps().empty());
            CHECK(take.baked.events.size() == 2);
        }
    }
}

TEST_CASE("a run flies under gravity, swings its arms against its legs, and travels when asked to") {
    const BakedSpec take(
        gait("type='run', speed=3", "loop=True, fps=120, duration_frames=80, root_motion='extract'"));
    CHECK(distance(take.at("Root", 80), 2 * kForward) < 1e-9);
    CHECK(frames_keeping_pace(take, 0) >= 16);
    CHECK(std::min(height_of_foot(take, 0, 35), height_of_foot(take, 1, 35)) > 0.02);
    const double fall = take.at("Hips", 33).z() - 2 * take.at("Hips", 35).z() + take.at("Hips", 37).z();
    CHECK_THAT(fall * 60 * 60, near(-9.81, 0.5));
    CHECK(take.at("HandR", 0).y() - take.at("HandL", 0).y() > 0.2);
}

TEST_CASE("a walker's knee gives as it lands, straightens, and folds in the swing") {
    const BakedSpec take(gait("type='walk', speed=1.3", "loop=True, fps=100, duration_frames=None"));
    const int cycle = take.baked.clip.last_frame();
    CHECK_THAT(cycle, near(110, 8));
    CHECK_THAT(knee_deg(take, 0), near(10, 6));
    CHECK_THAT(knee_deg(take, cycle * 14 / 100), near(22, 5));
    CHECK_THAT(knee_deg(take, cycle * 42 / 100), near(10, 6));
    CHECK_THAT(knee_deg(take, cycle * 74 / 100), near(66, 7));
}

TEST_CASE("the two steps of a walk are alike") {
    for (const int half : {14, 15, 16, 17, 18}) {
        const BakedSpec take(
            gait("type='walk', speed=1.2", "loop=True, duration_frames=" + std::to_string(2 * half)));
        const auto hips_height = [&take](int frame) {
            return PoseView(take.rig->skeleton(), take.pose(frame)).position(take.rig->pelvis).y();
        };
        for (int frame = 0; frame < half; ++frame)
            CHECK_THAT(hips_height(frame), near(hips_height(frame + half), 1e-5));
    }
}

TEST_CASE("a heel comes up, about toes that stay put, when its ankle can bend no further") {
    const BakedSpec take(
        "ik_hints=dict(feet='ground_contact'), **keyed((0, {}), (30, {'Hips': dict(location=[0, 0.32, "
        "-0.6])}))");
    const PoseView crouched(take.rig->skeleton(), take.pose(30));
    CHECK(beyond_range(*take.rig, *range_of(*take.rig, take.bone("FootL")), crouched) < 1e-6);
    CHECK(take.at("FootL", 30).z() > take.rest("FootL").z() + 0.01);
    CHECK((take.at("ToeL", 30) - take.rest("ToeL")).norm() < 1e-3);
}

TEST_CASE("creatures keep pace with every leg") {
    for (const auto& [rig, type] :
         {std::pair{"quadruped", "walk"}, {"quadruped", "gallop"}, {"spider", "walk"}}) {
        const BakedSpec take(
            gait(std::string("speed=0.45, type='") + type + "'", "loop=True, duration_frames=24"),
            builtin_model(rig));
        for (std::size_t leg = 0; leg < take.rig->legs.size(); ++leg)
            CHECK(frames_keeping_pace(take, leg, {0, 0, -0.015}) >= 7);
    }
}

TEST_CASE("legs with no knees keep pace too") {
    const BakedSpec take(gait("type='walk', speed=0.9", "loop=True, duration_frames=30"), without_knees());
    REQUIRE(take.rig->legs.at(0).lower == kNoBone);
    for (const std::size_t leg : {0, 1}) CHECK(frames_keeping_pace(take, leg, {0, 0, -0.03}) >= 16);
}

TEST_CASE("any changes of speed set off from standing and come to stand, with no slide or jolt") {
    Dice dice(17);
    for (int round = 0; round < 6; ++round) {
        const double first = dice.between(0.3, 2);
        const double second = dice.between(0.5, 4.5);
        const std::string keys =
            "(0, 0), (25, " + std::to_string(first) + "), (55, " + std::to_string(second) + "), (95, 0)";
        CAPTURE(keys);
        const BakedSpec take(gait("type='auto', " + speeds(keys), "duration_frames=None"));
        const double metres = (25 * first + 30 * (first + second) + 40 * second) / 60;
        CHECK(distance(take.at("Root", 95), metres * kForward) < 1e-4);
        for (const char* foot : {"FootL", "FootR"}) {
            CHECK(distance(take.at(foot, 0), take.rest(foot)) < 1e-6);
            CHECK(distance(take.at(foot, 95), take.rest(foot) + metres * kForward) < 1e-4);
        }
        for (const std::size_t leg : {0, 1}) CHECK(frames_keeping_pace(take, leg) >= 25);
        CHECK(largest_jolt(take, "Hips") < 0.03);
    }
}

TEST_CASE("a start ends as a loop begins") {
    const BakedSpec start(
        gait("type='walk', " + speeds("(0, 0), (20, 1.2), (60, 1.2)"), "root_motion='in_place'"));
    const BakedSpec loop(gait("type='walk', speed=1.2", "loop=True, duration_frames=None"));
    for (const char* bone : {"FootL", "FootR", "HandL", "Hips"})
        CHECK(distance(start.at(bone, 60), loop.at(bone, 0)) < 0.04);
}

TEST_CASE("a turn on the spot steps round, and one in place leaves the turn to the game") {
    for (const char* rig : {"humanoid", "quadruped", "spider"}) {
        const BakedSpec take(gait("type='walk', speed=0, turn_deg=-120", "root_motion='extract'"),
                             builtin_model(rig));
        const Vec3 pivot = take.rig->standing_point();
        for (std::size_t leg = 0; leg < take.rig->legs.size(); ++leg) {
            const Leg& own = take.rig->legs[leg];
            CHECK(frames_keeping_pace(take, leg) >= 25);
            CHECK(distance(own.tip({take.rig->skeleton(), take.pose(60)}),
                           pivot + turn_about(Vec3::UnitY(), radians(-120)) * (own.ankle - pivot)) < 1e-4);
        }
    }
    const BakedSpec take(gait("type='walk', speed=1.2, turn_deg=45", "loop=True, duration_frames=32"));
    CHECK(distance(take.at("Root", 16), Vec3::Zero()) < 1e-9);
    CHECK_THAT(degrees(take.baked.trajectory.net().heading), near(45, 1e-9));
    CHECK(take.baked.clip.snaps().empty());
}

TEST_CASE("a closed path through points on a circle is that circle") {
    const BakedSpec take(gait("type='walk', speed=1.2, path=[[2, 2], [4, 0], [2, -2], [0, 0]]",
                              "loop=True, duration_frames=None"));
    CHECK_THAT(take.baked.clip.last_frame(), near(4 * kPi / 1.2 * 30, 1));
    for (int frame = 0; frame <= take.baked.clip.last_frame(); frame += 9) {
        const Vec3 outward = take.at("Root", frame) - 2 * kRight;
        CHECK_THAT(outward.norm(), near(2, 0.02));
        CHECK(std::abs(take.carried("Root", kForward, frame).dot(outward.normalized())) < 0.02);
    }
    CHECK(frames_keeping_pace(take, 0) > 150);
    CHECK(take.baked.clip.snaps().empty());
}

TEST_CASE("on stairs, each foot lands on every other tread") {
    for (const double rise : {0.17, -0.17}) {
        const BakedSpec take(gait(
            "type='walk', speed=0.5",
            "duration_frames=108, ground=dict(stairs=dict(run=0.3, rise=" + std::to_string(rise) + "))"));
        CHECK(frames_keeping_pace(take, 0) > 55);
        CHECK(frames_keeping_pace(take, 1) > 55);
        CHECK(distance(take.at("FootL", 81) - take.at("FootL", 45), 0.6 * kForward + 2 * rise * kUp) < 0.01);
        CHECK(largest_jolt(take, "Hips") < 0.012);
    }
}

TEST_CASE("feet that go sideways never cross") {
    const BakedSpec take(
        gait("type='walk', direction_deg=-90, " + speeds("(0, 0), (15, 0.4), (60, 0.4), (75, 0)"),
             "duration_frames=None"));
    for (int frame = 0; frame <= 75; ++frame)
        CHECK(take.at("FootR", frame).x() - take.at("FootL", frame).x() > 0.1);
}

TEST_CASE("what legs cannot do is an error that gives what they can") {
    CHECK_THAT(refusal(gait("type='walk', speed=5", "duration_frames=30")), has_text("from 0 to 1.83 m/s"));
    CHECK_THAT(refusal(gait("type='walk', speed=5", "duration_frames=None")), has_text("from 0 to 3."));
    CHECK_THAT(refusal(gait("type='run', " + speeds("(0, 0), (2, 4)"))), has_text("takes 10 frames or more"));
    CHECK_THAT(refusal(gait("type='walk', speed=0, turn_deg=900")), has_text("can turn by up to"));
    CHECK_THAT(
        refusal(gait("type='run', speed=4, path=[[0, 2], [0.4, 2], [0.4, 0]]", "duration_frames=None")),
        has_text("widen the bend"));
    CHECK_THAT(refusal(gait("type='walk', speed=1, path=[[0, 6]]")), has_text("takes 180 frames"));
    CHECK_THAT(refusal(gait("type='walk', path=[[0, 0]]")), has_text("goes nowhere"));
    CHECK_THAT(refusal(gait("type='walk'", "ground=dict(stairs=dict(rise=1, run=0.3))")),
               has_text("by up to 0.3"));
    CHECK_THAT(
        refusal(gait("type='walk', speed=0.52", "loop=True, ground=dict(stairs=dict(rise=0.1, run=0.3))")),
        has_text("at 0.4"));
}

}  // namespace animspec::test
