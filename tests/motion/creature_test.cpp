#include "motion/gait/walker.hpp"
#include "support/feet.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

BakedSpec on_creature(const char* rig, const std::string& keys) {
    return BakedSpec(keys, builtin_model(rig));
}

BakedSpec posed_creature(const char* rig, const std::string& pose, const std::string& more = "") {
    return on_creature(rig, more + "**keyed((0, {" + pose + "}))");
}

std::vector<double> track_of(const BakedSpec& take, const char* bone, int axis, const char* from) {
    std::vector<double> values(take.baked.clip.last_frame());
    for (int frame = 0; frame < take.baked.clip.last_frame(); ++frame)
        values[frame] = take.at(bone, frame)[axis] - take.at(from, frame)[axis];
    return values;
}

double swing_of(const std::vector<double>& values) {
    return std::ranges::max(values) - std::ranges::min(values);
}

}  // namespace

TEST_CASE("a tail lies along the ground behind an animal that rears") {
    const std::string rearing =
        "**keyed((0, {}), (60, {'Hips': dict(pitch=-60, location=[0, 0, -0.3]), 'Tail': dict(pitch=-50)}))";
    const auto tip_of = [](const BakedSpec& take, int frame) {
        const Appendage& tail = take.rig->tails.at(0);
        return take.rig->space.to_character(
            placement_of(PoseView(take.rig->skeleton(), take.pose(frame)), tail.bones.back()) * tail.tip);
    };
    const BakedSpec plain = on_creature("quadruped", rearing);
    const BakedSpec take = on_creature("quadruped", "ik_hints=dict(body='avoid'), " + rearing);
    CHECK(tip_of(plain, 60).z() < -0.05);
    CHECK(distance(tip_of(take, 0), tip_of(plain, 0)) < 1e-3);
    CHECK(tip_of(take, 60).y() < take.at("Tail1", 60).y());
    for (int frame = 1; frame <= 60; ++frame) {
        CHECK(tip_of(take, frame).z() > 0);
        CHECK(distance(tip_of(take, frame), tip_of(take, frame - 1)) < 0.06);
    }
}

TEST_CASE("a spring on the head leaves the jaw shut") {
    const auto jaw_under = [](const std::string& target) {
        return on_creature("horse", "procedural_layers=[dict(type='spring', target='" + target +
                                        "')], "
                                        "**keyed((0, {}), (10, {'Neck': dict(pitch=40)}))")
            .pitch("Jaw", 13);
    };
    CHECK_THAT(jaw_under("Head"), near(0, 1e-9));
    CHECK(std::abs(jaw_under("Jaw")) > 2);
}

TEST_CASE("an angle on a whole tail or wing is shared, and adds to a bone's own") {
    const BakedSpec dog = posed_creature("quadruped", "'Tail': dict(pitch=40), 'Tail2': dict(pitch=5)");
    CHECK_THAT(dog.pitch("tail_01", 0), near(10, 1e-6));
    CHECK_THAT(dog.pitch("tail_02", 0), near(15, 1e-6));
    CHECK(dog.at("tail_04", 0).z() > dog.rest("tail_04").z());
    CHECK(posed_creature("quadruped", "'Tail': dict(yaw=40)").at("tail_04", 0).x() < -0.05);

    const BakedSpec bird =
        posed_creature("bird", "'WingL': dict(pitch=40), 'WingR': dict(pitch=40), 'Jaw': dict(pitch=30)");
    CHECK_THAT(bird.carried("wing_04_L", {-1, 0, 0}, 0).z(), near(std::sin(radians(40)), 0.01));
    CHECK_THAT(bird.at("wing_04_L", 0).z(), near(bird.at("wing_04_R", 0).z(), 1e-9));
    CHECK_THAT(bird.carried("jaw", {0, 1, 0}, 0).z(), near(-0.5, 1e-6));
}

TEST_CASE("a tail that a rig lacks is a warning") {
    CHECK_THAT(said(posed_creature("humanoid", "'Tail': dict(yaw=9)").diagnostics, Code::BoneMissingOnRig),
               has_text("no tail"));
    CHECK_THAT(said(posed_creature("bird", "'Tail7': dict(yaw=9)").diagnostics, Code::BoneMissingOnRig),
               has_text("only 2 bones"));
}

TEST_CASE("anatomy replaces each kind that it names, and refuses what is no limb") {
    const BakedSpec take = posed_creature("horse", "", "anatomy=dict(tails=[['tail_03', 'tail_04']]), ");
    CHECK(take.rig->tails.at(0).bones == std::vector{take.bone("tail_03"), take.bone("tail_04")});
    CHECK(take.rig->legs.size() == 4);
    CHECK(posed_creature("bird", "", "anatomy=dict(legs={}), ").rig->legs.empty());
    const auto refusal_of = [](const std::string& anatomy) {
        return said(posed_creature("horse", "", "anatomy=dict(" + anatomy + "), ").diagnostics,
                    Code::InvalidValue);
    };
    CHECK_THAT(refusal_of("tails=[['tail_04', 'tail_01']]"), has_text("does not hang below"));
    CHECK_THAT(refusal_of("tails=[['tail_01', 'tail_03'], ['tail_03', 'tail_04']]"),
               has_text("in two limbs"));
    CHECK_THAT(refusal_of("wings=dict(one=['tail_01', 'tail_04'])"), has_text("which side"));
}

TEST_CASE("a preset's target moves the whole of a leg that has several joints") {
    const BakedSpec take = on_creature(
        "horse",
        "duration_frames=1, rig_setup=dict(presets=dict(quadruped_legs=True)), phases=[dict(frames=[0, 1], "
        "ik_targets=dict(ik_foot_front_L=[dict(frame=0, location=[-0.16, 0.6, 0.55])]))]");
    CHECK((take.at("leg_front_foot_L", 0) - Vec3(-0.16, 0.6, 0.55)).norm() < 1e-4);
    CHECK(take.at("leg_front_cannon_L", 0).y() > 0.7);
}

TEST_CASE("an undulation has the heading of its wave at each bone") {
    const BakedSpec take = on_creature("snake",
                                       "duration_frames=40, procedural_layers=[dict(type='undulate', "
                                       "target='Tail', amplitude_deg=20, period_frames=40, waves=1.5)]");
    for (const int frame : {0, 13, 30}) {
        for (const int bone : {1, 8, 20}) {
            const double along = (bone - 0.5) / 20;
            const double heading =
                radians(20) * (0.4 + 0.6 * along) * std::sin(2 * kPi * (frame / 40.0 - 1.5 * along));
            CHECK_THAT(take.carried("tail_" + std::to_string(bone), {0, -1, 0}, frame).x(),
                       near(-std::sin(heading), 1e-6));
        }
    }
}

TEST_CASE(
    "a horse's hooves keep pace while its head nods, its tail swings and, in a gallop, its back flexes") {
    const BakedSpec walk =
        on_creature("horse", "duration_frames=None, loop=True, gait=dict(type='walk', speed=1.5)");
    for (std::size_t leg = 0; leg < 4; ++leg)
        CHECK(frames_keeping_pace(walk, leg, Vec3(0, 0, -0.05)) > walk.baked.clip.last_frame() / 3);
    CHECK(swing_of(track_of(walk, "head", 2, "chest")) > 0.03);
    CHECK(swing_of(track_of(walk, "tail_04", 0, "tail_01")) > 0.05);
    const BakedSpec gallop =
        on_creature("horse", "duration_frames=None, loop=True, gait=dict(type='gallop', speed=8)");
    std::vector<double> bends(gallop.baked.clip.last_frame());
    for (int frame = 0; frame < gallop.baked.clip.last_frame(); ++frame)
        bends[frame] = gallop.pitch("spine", frame);
    CHECK(swing_of(bends) > 10);
}

TEST_CASE("a sprawling leg has room to turn the body, however little it has to go further out") {
    const Body body = recognise_body(builtin_model("spider"));
    const Walker walker(body);
    const double furthest_foot =
        horizontal(
            std::ranges::max(body.legs, {}, [](const Leg& leg) { return horizontal(leg.ankle).norm(); })
                .ankle)
            .norm();
    CHECK(walker.most_turn() * furthest_foot > walker.longest_stance(body.space.right()));
}

TEST_CASE("a long body takes more steps to turn on the spot, and keeps its feet in reach") {
    const BakedSpec take =
        on_creature("horse", "duration_frames=None, gait=dict(type='walk', speed=0, turn_deg=90)");
    const int last = take.baked.clip.last_frame();
    CHECK(take.baked.events.size() >= 8);
    CHECK_THAT(take.at("leg_front_foot_L", last).z(), near(take.rest("leg_front_foot_L").z(), 1e-3));
}

TEST_CASE("wings beat alike, and are shorter on the way up") {
    const BakedSpec take =
        on_creature("bird", "duration_frames=None, fps=120, loop=True, gait=dict(type='fly')");
    const std::vector<double> heights = track_of(take, "wing_04_L", 2, "chest");
    const std::vector<double> others = track_of(take, "wing_04_R", 2, "chest");
    const std::vector<double> spans = track_of(take, "wing_04_R", 0, "chest");
    double widest_down = 0;
    double widest_up = 0;
    for (std::size_t i = 1; i < heights.size(); ++i) {
        CHECK_THAT(heights[i], near(others[i], 1e-9));
        double& widest = heights[i] < heights[i - 1] ? widest_down : widest_up;
        widest = std::max(widest, spans[i]);
    }
    CHECK(swing_of(heights) > 0.5);
    CHECK(widest_up < widest_down - 0.02);
}

TEST_CASE("a snake follows its own track, round a bend too") {
    const BakedSpec take = on_creature(
        "snake", "duration_frames=None, gait=dict(type='slither', speed=0.5, path=[[0, 2], [2, 4], [4, 4]])");
    const int last = take.baked.clip.last_frame();
    for (int frame = last / 2; frame <= last; frame += 11) {
        double nearest = 1;
        for (int earlier = 0; earlier < frame; ++earlier)
            nearest = std::min(nearest, (take.at("tail_15", frame) - take.at("tail_2", earlier)).norm());
        CHECK(nearest < 0.04);
    }
}

TEST_CASE("a swimmer's wave grows toward its tail") {
    const BakedSpec take = on_creature("snake", "duration_frames=None, loop=True, gait=dict(type='swim')");
    CHECK(swing_of(track_of(take, "tail_20", 0, "root")) > 4 * swing_of(track_of(take, "tail_2", 0, "root")));
}

TEST_CASE("a gait that a body cannot do says what it lacks") {
    CHECK_THAT(said(on_creature("horse", "gait=dict(type='fly')").diagnostics, Code::InvalidRig),
               has_text("wings"));
    CHECK_THAT(said(on_creature("humanoid", "gait=dict(type='swim')").diagnostics, Code::InvalidRig),
               has_text("lies level"));
    CHECK_THAT(said(on_creature("snake", "gait=dict(type='walk')").diagnostics, Code::InvalidRig),
               has_text("slither"));
}

TEST_CASE(
    "a dog's walk moves a horse's feet as far for its size, and a tail bends as far in any number of bones") {
    const std::string keys = "duration_frames=None, loop=True, gait=dict(type='walk', speed=0.5)";
    const BakedSpec dog = on_creature("quadruped", keys);
    const BakedSpec horse =
        Shelf().add("a", keys, builtin_model("quadruped")).play("source='a'", builtin_model("horse"));
    const Leg& paw = dog.rig->legs[2];
    for (int frame = 0; frame < dog.baked.clip.last_frame(); ++frame) {
        const double step = (paw.tip({dog.rig->skeleton(), dog.pose(frame)}) - paw.ankle).z();
        CHECK_THAT(horse.at("leg_back_foot_L", frame).y() - horse.rest("leg_back_foot_L").y(),
                   near(step * 1.34 / 0.6, 0.02));
    }
    const BakedSpec snake = Shelf()
                                .add("a", "**keyed((0, {'Tail': dict(yaw=60)}))", builtin_model("bird"))
                                .play("source='a'", builtin_model("snake"));
    CHECK_THAT(snake.carried("tail_20", {0, -1, 0}, 0).x(), near(-std::sin(radians(60)), 0.01));
}

}  // namespace animspec::test
