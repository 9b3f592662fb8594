#include "solve/spring.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

SolePoints sole_at(const BakedSpec& take, std::size_t leg, int frame) {
    return sole_points(*take.rig, take.rig->legs[leg], PoseView(take.rig->skeleton(), take.pose(frame)));
}

/// Checks that a foot moves by `pace` whenever it is down, and returns for how many frames it is.
int frames_keeping_pace(const BakedSpec& take, std::size_t leg, const Vec3& pace) {
    const Ground& ground = take.program.ground;
    int down = 0;
    for (int frame = 0; frame < take.baked.clip.last_frame(); ++frame) {
        const SolePoints from = sole_at(take, leg, frame);
        const SolePoints to = sole_at(take, leg, frame + 1);
        CHECK(ground.clearance(from) > -1e-6);
        if (std::max(ground.clearance(from), ground.clearance(to)) > 1e-6) continue;
        CHECK(distance(ground.slip(from, to, pace), pace) < 1e-3);
        ++down;
    }
    return down;
}

}  // namespace

TEST_CASE("a gait's planted feet move with the ground, in any direction and on a slope") {
    for (const Model& model : varied_humanoids()) {
        for (const int direction : {0, 90, 180}) {
            const BakedSpec take(
                "loop=True, duration_frames=30, ground=dict(slope_deg=10), gait=dict(type='walk', speed=0.9, "
                "direction_deg=" +
                    std::to_string(direction) + "), **keyed((0, {'Hips': dict(pitch=10)}), end=30)",
                model);
            const Vec3 pace = turn_about(Vec3::UnitY(), radians(direction)) * take.rig->space.forward * -0.03;
            for (const std::size_t leg : {0, 1}) CHECK(frames_keeping_pace(take, leg, pace) >= 16);
            CHECK(take.baked.clip.snaps().empty());
            CHECK(take.baked.events.size() == 2);
        }
    }
}

TEST_CASE("a run flies, swings its arms against its legs, and travels when asked to") {
    const BakedSpec take(
        "loop=True, duration_frames=20, root_motion='extract', gait=dict(type='run', speed=3)");
    CHECK(distance(take.at("Root", 20), 2 * kForward) < 1e-9);
    CHECK(frames_keeping_pace(take, 0, Vec3::Zero()) >= 4);
    CHECK(std::min(take.program.ground.clearance(sole_at(take, 0, 9)),
                   take.program.ground.clearance(sole_at(take, 1, 9))) > 0.02);
    CHECK(take.at("HandR", 0).y() - take.at("HandL", 0).y() > 0.2);
}

TEST_CASE("creatures keep pace with every leg") {
    for (const auto& [rig, type] :
         {std::pair{"quadruped", "walk"}, {"quadruped", "gallop"}, {"spider", "walk"}}) {
        const BakedSpec take(
            std::string("loop=True, duration_frames=24, gait=dict(speed=0.45, type='") + type + "')",
            builtin_model(rig));
        for (std::size_t leg = 0; leg < take.rig->legs.size(); ++leg)
            CHECK(frames_keeping_pace(take, leg, {0, 0, -0.015}) >= 7);
    }
}

TEST_CASE("a speed beyond the legs is an error that gives their range") {
    CHECK_THAT(said(BakedSpec("duration_frames=30, gait=dict(type='walk', speed=5)").diagnostics,
                    Code::InvalidValue),
               has_text("from 0 to 1.83 m/s"));
}

TEST_CASE("a spring follows its closed form at any frame rate, and closes in a loop") {
    const Spring spring{0.2, 1.5};
    for (const int fps : {20, 120}) {
        const double offset = spring.trail(std::vector<Vec3>(fps, Vec3::UnitX()), fps, false)[fps / 10].x();
        CHECK_THAT(offset, near(-std::sqrt(0.5) * std::sin(0.3 * kPi) / (3 * kPi), 1e-12));
    }
    const std::string sway =
        "loop=True, procedural_layers=[dict(type='sway', target='Spine', axis='roll', amplitude=0.3, "
        "period_frames=20)";
    const BakedSpec take(sway + ", dict(type='spring', target='Neck')]");
    CHECK(take.baked.clip.snaps().empty());
    CHECK(distance(take.at("Head", 5), BakedSpec(sway + "]").at("Head", 5)) > 0.01);
}

TEST_CASE("a recoil bends along the hit, and dies away") {
    const BakedSpec take(
        "fps=50, procedural_layers=[dict(type='recoil', target='Chest', frame=10, direction=[0, -3, 0], "
        "amplitude_deg=20)]");
    CHECK_THAT(take.pitch("Chest", 10), near(0, 1e-9));
    CHECK_THAT(take.pitch("Chest", 14), near(-20, 0.1));
    CHECK_THAT(take.pitch("Chest", 45), near(0, 0.1));
}

TEST_CASE("a lean balances the acceleration") {
    // The curve is a parabola, so 4 m in 2 s is 2 m/s each second.
    const BakedSpec take(
        "procedural_layers=[dict(type='lean', target='Spine')], **keyed((0, {}), (60, {'Root': "
        "dict(location=[0, 4, 0])}), curve=[1 / 3, 0, 2 / 3, 1 / 3])");
    CHECK_THAT(take.pitch("Spine", 30), near(degrees(std::atan(2 / 9.81)), 1e-3));
}

TEST_CASE("a gait warns of a style that it does not know") {
    const auto verdict = [](const std::string& keys) {
        return said(BakedSpec(keys).diagnostics, Code::UnknownStyle);
    };
    CHECK_THAT(verdict("gait=dict(type='walk'), style=dict(weight='hevy')"), has_text("\"heavy\"?"));
    CHECK_THAT(verdict("gait=dict(type='walk'), style=dict(energy=80)"), has_text("from 0 to 1"));
    CHECK(verdict("gait=dict(type='walk'), style=dict(weight='Medium', energy=0.2, mood='x')").empty());
    CHECK_THAT(verdict("gait=dict(type='walk'), style=dict(wieght='heavy', height=2)"),
               has_text("\"wieght\"") && !has_text("\"height\""));
    CHECK(verdict("style=dict(weight='hevy')").empty());
}

}  // namespace animspec::test
