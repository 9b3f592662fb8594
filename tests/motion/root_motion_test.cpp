#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const std::string kDash = "**keyed((0, {}), (60, {'Hips': dict(location=[0, 2, 0])}))";

}  // namespace

TEST_CASE("extracted travel and heading move to the root, and the body stays where it was") {
    const std::string turn = "**keyed((0, {}), (60, {'Hips': dict(yaw=90, location=[-1, 2, -0.1])}))";
    const BakedSpec plain(turn);
    const BakedSpec take("root_motion='extract', " + turn);
    CHECK(distance(take.at("Root", 60), {-1, 2, 0}) < 1e-9);
    CHECK(distance(take.carried("Root", kForward, 60), -kRight) < 1e-9);
    CHECK(distance(take.at("HandL", 30), plain.at("HandL", 30)) < 1e-9);
}

TEST_CASE("a clip in place keeps its sway") {
    const BakedSpec take(
        "root_motion='in_place', **keyed((0, {}), (30, {'Hips': dict(location=[0.04, 0.5, 0])}), (60, "
        "{'Hips': dict(location=[0, 2, 0])}))");
    CHECK(distance(take.at("Hips", 30) - take.rest("Hips"), 0.04 * kRight) < 1e-9);
    CHECK(distance(take.at("Hips", 60), take.rest("Hips")) < 1e-9);
}

TEST_CASE("travel survives a loop, also on a rig with no root bone") {
    const BakedSpec driven("loop=True, root_motion=dict(velocity=[0, 1.5, 0])",
                           scrambled_humanoid({1, 90, 0.01}));
    CHECK(distance(driven.at("Hips", 60) - driven.rest("Hips"), 3 * kForward) < 1e-9);
    const BakedSpec extracted("loop=True, root_motion='extract', " + kDash);
    CHECK(distance(extracted.at("Root", 60), 2 * kForward) < 1e-9);
    CHECK(extracted.baked.clip.snaps().empty());
}

TEST_CASE("with no node above them, the hips carry root motion") {
    const Skeleton whole = scrambled_humanoid().skeleton;
    std::vector<Bone> bones;
    for (BoneIndex index = 1; index < whole.size(); ++index) {
        Bone& bone = bones.emplace_back(whole[index]);
        bone.parent = index == 1 ? kNoBone : bone.parent - 1;
        if (index == 1) bone.rest = {whole.rest_world()[1].rotation, whole.rest_position(1)};
    }
    const Model rootless{Skeleton(std::move(bones))};
    const auto travel = [&rootless](const std::string& keys) -> Vec3 {
        const BakedSpec take(keys, rootless);
        CHECK_THAT(all_said(take.diagnostics), has_text("they carry the root motion"));
        CHECK(take.diagnostics.count(Severity::Warning) == 0);
        return take.at("Hips", 60) - take.rest("Hips");
    };
    CHECK(distance(travel("root_motion='extract', " + kDash), 2 * kForward) < 1e-9);
    CHECK(distance(travel("loop=True, root_motion=dict(velocity=[0, 1.5, 0])"), 3 * kForward) < 1e-9);
    CHECK(distance(travel("root_motion=dict(arrive=[0.3, 1.8, 0]), " + kDash), {0.3, 1.8, 0}) < 1e-3);
}

TEST_CASE("feet that drag behind a travelling body are no sign of a walk in place") {
    const BakedSpec take(
        "rig_setup=dict(presets=dict(humanoid_legs=True)), duration_frames=60,"
        "poses={'a': {'Hips': dict(location=[0, 0, -0.1])}, 'b': {'Hips': dict(location=[0, 1.5, -0.1])}},"
        "phases=[dict(frames=[0, 60], pose='a', ik_targets={name: dict(from_rest=True, "
        "interpolation='linear', keys=["
        "dict(frame=f, location=[0, f / 40, up]) for f, up in [(0, 0), (30, 0), (45, 0.1), (60, 0)]])"
        " for name in ['ik_foot_L', 'ik_foot_R']}), dict(frames=[60, 60], pose='b')]");
    CHECK(take.baked.trajectory.travels());
    CHECK(take.baked.contacts.pace.empty());
}

TEST_CASE("a source's travel adds up across repeats and strips") {
    Shelf shelf;
    shelf.add("dash", kDash).add("lap", "loop=True, root_motion='extract', " + kDash);
    CHECK_THAT(shelf.play("source='lap', duration_frames=150").at("Hips", 150).y(), near(5, 1e-4));
    CHECK_THAT(shelf.play("source='dash', loop=True").at("Hips", 60).y(), near(2, 1e-4));
    CHECK_THAT(shelf
                   .play("source=dict(sequence=[dict(source='dash', frames=[0, 30]), dict(source='dash', "
                         "frames=[30, 60])])")
                   .at("Hips", 60)
                   .y(),
               near(2, 0.002));
}

TEST_CASE("a recorded cycle that nearly closes is closed") {
    const BakedSpec take =
        Shelf().add("a", "**keyed((0, {}), (60, {'Spine': dict(pitch=3)}))").play("source='a', loop=True");
    CHECK(take.baked.clip.snaps().empty());
    CHECK_THAT(take.pitch("Spine", 59), near(0, 1e-3));
}

TEST_CASE("contacts add footsteps to a clip's events") {
    const BakedSpec stated(
        "events=[dict(frame=20, name='puff')], contacts=[dict(bone='FootL', frames=[0, 14]), "
        "dict(bone='FootR', frames=[30, 44])]");
    CHECK(stated.baked.events == std::vector<Event>{{0, "footstep_L"}, {20, "puff"}, {30, "footstep_R"}});
    const BakedSpec march(
        "ik_hints=dict(feet='ground_contact'), loop=True, **keyed((0, {}), (15, legs((50, 90), (0, 0))), "
        "(30, {}), (45, legs((0, 0), (50, 90))))");
    REQUIRE(march.baked.events.size() == 2);
    CHECK(march.baked.events[0].name == "footstep_L");
    CHECK_THAT(march.baked.events[0].frame, near(27, 2));
    CHECK(march.baked.events[1].frame == march.baked.events[0].frame + 30);
    CHECK(BakedSpec("ik_hints=dict(feet='ground_contact')").baked.events.empty());
}

}  // namespace animspec::test
