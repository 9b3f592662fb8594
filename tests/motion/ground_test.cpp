#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

BakedSpec grounded(const std::string& keys, const Model& model = builtin_model()) {
    return BakedSpec("ik_hints=dict(feet='ground_contact'), " + keys, model);
}

void check_planted(const BakedSpec& take, const std::string& foot, const Vec3& spot, int first = 0,
                   int last = 60) {
    for (int frame = first; frame <= last; ++frame) {
        INFO(foot << " at frame " << frame);
        REQUIRE(distance(take.at(foot, frame), spot) < 1e-6);
        REQUIRE(angle_between(take.carried(foot, kUp, frame), kUp) < 1e-6);
    }
}

double lowest_sole(const BakedSpec& take, int frame) {
    double lowest = 1e9;
    const PoseView pose(take.rig->skeleton(), take.pose(frame));
    for (std::size_t i = 0; i < take.rig->legs.size(); ++i) {
        lowest =
            std::min(lowest, take.program.ground.clearance(sole_points(*take.rig, take.rig->legs[i], pose)));
    }
    return lowest;
}

const char* const kKeyedWalk =
    "(0, legs((25, 5), (-25, 10))), (15, legs((0, 5), (15, 55))), (30, legs((-25, 10), (25, 5))), (45, "
    "legs((15, 55), (0, 5)))";

}  // namespace

TEST_CASE("feet stay put whatever the hips do") {
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take = grounded(
            "**keyed((0, {'Hips': dict(roll=4, location=[0.05, 0, 0.03])}), (30, {'Hips': dict(pitch=50, "
            "yaw=35, location=[-0.1, -0.1, -0.2])}))",
            model);
        for (const char* foot : {"FootL", "FootR"}) check_planted(take, foot, take.rest(foot));
        CHECK_THAT(take.at("Hips", 30).z(), near(0.75, 1e-6));
        CHECK(take.at("LowerLegL", 30).y() > 0.05);
    }
}

TEST_CASE("a crouch of leg angles lowers the body, and no further when the hips are lowered too") {
    const double drop = 0.84 * (1 - std::cos(radians(50)));
    for (const char* hips : {"{}", "dict(location=[0, 0, -0.2])"}) {
        const BakedSpec take = grounded(
            std::string("**keyed((0, {}), (30, {**legs((50, 100), (50, 100)), 'Hips': ") + hips + "}))");
        check_planted(take, "FootR", take.rest("FootR"));
        CHECK_THAT(take.at("Hips", 30).z(), near(0.95 - drop, 1e-6));
    }
}

TEST_CASE("a relaxed knee is no step") {
    const BakedSpec take = grounded("**keyed((0, {}), (30, legs((0, 0), (3, 15))))");
    check_planted(take, "FootR", take.rest("FootR"));
}

TEST_CASE("a kick leaves the other foot planted, and comes back to its spot") {
    const BakedSpec take = grounded(
        "**keyed((0, {}), (10, {}), (25, {**legs((80, 20), (10, 20)), 'Hips': dict(pitch=-10)}), (40, {}), "
        "(60, {'Hips': dict(yaw=20)}), curve='ease_in_out')");
    check_planted(take, "FootR", take.rest("FootR"));
    check_planted(take, "FootL", take.rest("FootL"), 0, 10);
    check_planted(take, "FootL", take.rest("FootL"), 40, 60);
    CHECK(take.at("FootL", 25).z() > 0.6);
    CHECK(take.largest_step("FootL") < 0.15);
}

TEST_CASE("in a walk the lowest foot is on the ground") {
    for (const Model& model : varied_humanoids()) {
        const BakedSpec take = grounded(std::string("loop=True, **keyed(") + kKeyedWalk + ")", model);
        for (int frame = 0; frame <= 60; ++frame) CHECK_THAT(lowest_sole(take, frame), near(0, 1e-6));
        CHECK(take.at("FootL", 0).y() - take.at("FootL", 30).y() > 0.6);
        CHECK(take.largest_step("FootL") < 0.05);
        CHECK(take.baked.clip.snaps().empty());
    }
}

TEST_CASE("a jump leaves the ground, reaches its height and lands where the hips have gone") {
    const BakedSpec take = grounded(
        "**keyed((0, {}), (10, {}), (25, {**legs((50, 90), (50, 90)), 'Hips': dict(location=[0, 0.5, "
        "0.3])}), "
        "(40, {**legs((0, 0), (0, 0)), 'Hips': dict(location=[0, 1, 0])}))");
    check_planted(take, "FootL", take.rest("FootL"), 0, 12);
    check_planted(take, "FootL", take.at("FootL", 40), 40, 60);
    CHECK_THAT(take.at("Hips", 25).z(), near(1.25, 1e-6));
    CHECK_THAT(take.at("FootL", 60).y(), near(1, 0.1));
    CHECK(take.largest_step("Hips") < 0.07);
}

TEST_CASE("contacts replace the inference, and ease in and out") {
    const BakedSpec take(
        "contacts=[dict(bone='FootL', frames=[0, 20]), dict(bone='ToeR', frames=[0, 60])], **keyed((0, {}), "
        "(30, legs((40, 60), (0, 0))))");
    check_planted(take, "FootL", take.rest("FootL"), 0, 20);
    check_planted(take, "FootR", take.rest("FootR"));
    CHECK(take.at("FootL", 40).z() > 0.19);
    CHECK(take.largest_step("FootL") < 0.04);
    CHECK_THAT(said(BakedSpec("contacts=[dict(bone='Head', frames=[0, 9])]").diagnostics, Code::InvalidValue),
               has_text("\"FootL\""));
}

TEST_CASE("contacts of a walk in place keep a steady pace") {
    const BakedSpec take(
        std::string("loop=True, contacts=[dict(bone='FootL', frames=[0, 28]), dict(bone='FootR', "
                    "frames=[30, 58])], **keyed(") +
        kKeyedWalk + ")");
    const Vec3 pace = take.at("FootL", 1) - take.at("FootL", 0);
    CHECK(pace.y() < -0.02);
    for (int frame = 30; frame < 58; ++frame)
        CHECK(distance(take.at("FootR", frame + 1) - take.at("FootR", frame), pace) < 1e-6);
}

TEST_CASE("every leg of a creature stays planted") {
    for (const auto& [rig, body] : {std::pair{"quadruped", "hips"}, std::pair{"spider", "body"}}) {
        const BakedSpec take = grounded(std::string("**keyed((0, {}), (30, {'") + body +
                                            "': dict(pitch=5, roll=6, location=[0.02, 0.02, -0.04])}))",
                                        builtin_model(rig));
        const PoseView pose(take.rig->skeleton(), take.pose(30));
        REQUIRE(take.rig->legs.size() >= 4);
        for (std::size_t i = 0; i < take.rig->legs.size(); ++i)
            CHECK(distance(take.program.body->legs[i].tip(pose), take.rig->legs[i].ankle) < 1e-6);
    }
}

}  // namespace animspec::test
