#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

/// Phases as (pose, first, last), over poses whose names give the spine's pitch.
BakedSpec take_of_phases(const std::string& spans, const std::string& more = "") {
    return BakedSpec(
        "poses={'0': {'Spine': {}}, '30': {'Spine': dict(pitch=30)}, '60': {'Spine': dict(pitch=60)}, 'nod': "
        "{'Head': dict(pitch=20)}, 'none': {}}, "
        "phases=[dict(pose=p, frames=[a, b]) for p, a, b in [" +
        spans + "]], " + more);
}

}  // namespace

TEST_CASE("a gap between phases is a hold") {
    const BakedSpec take = take_of_phases("('0', 0, 10), ('30', 20, 29), ('60', 30, 60)");
    CHECK_THAT(take.pitch("Spine", 5), near(15, 1e-9));
    CHECK_THAT(take.pitch("Spine", 15), near(30, 1e-9));
    CHECK_THAT(take.pitch("Spine", 29), near(57, 1e-9));
}

TEST_CASE("bare keys are joined by motion") {
    CHECK_THAT(take_of_phases("('0', 0, 0), ('60', 60, 60)").pitch("Spine", 20), near(20, 1e-9));
}

TEST_CASE("a bone carries on through a pose that omits it, and an empty pose keys it") {
    const BakedSpec take = take_of_phases("('0', 0, 20), ('nod', 20, 40), ('60', 40, 50), ('none', 50, 60)");
    CHECK_THAT(take.pitch("Spine", 20), near(30, 1e-9));
    CHECK_THAT(take.pitch("Head", 10), near(10, 1e-9));
    CHECK_THAT(take.pitch("Head", 35), near(10, 1e-9));
    CHECK_THAT(take.pitch("Spine", 55), near(0, 1e-9));
}

TEST_CASE("a loop returns to its first pose, and a clip that does not loop holds its last") {
    const std::string spans = "('0', 0, 29), ('60', 30, 59)";
    CHECK_THAT(take_of_phases(spans, "loop=True").pitch("Spine", 45), near(30, 1e-9));
    CHECK_THAT(take_of_phases(spans, "loop=True").pitch("Spine", 60), near(0, 1e-9));
    CHECK_THAT(take_of_phases(spans).pitch("Spine", 60), near(60, 1e-9));
}

TEST_CASE("a loop that is keyed to end elsewhere gets there, and then snaps") {
    const BakedSpec take = take_of_phases("('0', 0, 60), ('60', 60, 60)", "loop=True");
    CHECK_THAT(take.pitch("Spine", 59), near(59, 1e-9));
    CHECK_THAT(take.pitch("Spine", 60), near(0, 1e-9));
    CHECK(take.baked.clip.snaps_at(60));
}

TEST_CASE("a full turn loops without a snap") {
    for (const char* keys :
         {"loop=True, **keyed((0, {'Hips': {}}), (60, {'Hips': dict(yaw=360)}))",
          "loop=True, conventions=dict(pose_at='end'), **keyed((0, {'Hips': dict(yaw=360)}))"}) {
        const BakedSpec take(keys);
        CHECK(angle_between(take.carried("Hips", kForward, 45), kRight) < 1e-6);
        CHECK(take.baked.clip.snaps().empty());
    }
}

TEST_CASE("with pose_at end, a phase arrives at its pose") {
    const BakedSpec take =
        take_of_phases("('30', 10, 20), ('60', 40, 60)", "conventions=dict(pose_at='end')");
    CHECK_THAT(take.pitch("Spine", 10), near(0, 1e-9));
    CHECK_THAT(take.pitch("Spine", 15), near(15, 1e-9));
    CHECK_THAT(take.pitch("Spine", 40), near(30, 1e-9));
    CHECK_THAT(take.pitch("Spine", 50), near(45, 1e-9));
    const BakedSpec loop =
        take_of_phases("('30', 0, 30), ('60', 30, 60)", "conventions=dict(pose_at='end'), loop=True");
    CHECK_THAT(loop.pitch("Spine", 15), near(45, 1e-9));
}

TEST_CASE("a constant curve records its snap") {
    const BakedSpec take(
        "**keyed((0, {'Spine': dict(pitch=10)}), (30, {'Spine': dict(pitch=40)}), curve='constant')");
    REQUIRE(take.baked.clip.snaps().size() == 1);
    CHECK(angle_between(take.baked.clip.pose({30, true})[take.bone("Spine")].rotation,
                        take.pose(0)[take.bone("Spine")].rotation) < 1e-12);
    CHECK_THAT(take.pitch("Spine", 30), near(40, 1e-9));
}

}  // namespace animspec::test
