#include "solve/spring.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {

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
