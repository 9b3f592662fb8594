#include "base/json.hpp"
#include "compile/output.hpp"
#include "support/scratch.hpp"
#include "support/specs.hpp"

namespace animspec::test {
namespace {

/// The reference pose differs from frame 0, which differs from the end, in every kind of channel.
constexpr const char* kAdditiveKeys = R"(additive={'reference': 'ref'},
    poses={'ref': {'Spine': {'yaw': 40, 'location': [0, 0.1, 0], 'scale': [2, 2, 2]}, 'Head': {'pitch': 9}},
           'a': {'Spine': {'pitch': 10, 'location': [0.1, 0, 0], 'scale': [3, 3, 3]}, 'Head': {'pitch': 9}},
           'b': {'Spine': {'roll': 30, 'location': [0, 0, 0.2], 'scale': [3, 3, 3]}, 'Head': {'pitch': 9}}},
    phases=[dict(frames=[0, 60], pose='a', timing_curve='ease_in_out'),
            dict(frames=[60, 60], pose='b', timing_curve='ease_in_out')])";

struct WrittenClips {
    Compilation compilation;
    std::vector<Animation> clips;

    const CompiledClip& compiled() const { return compilation.clips.at(0); }
    BoneIndex spine() const { return compiled().rig->bone(Part::Spine); }
    Transform rest() const { return compiled().rig->skeleton()[spine()].rest; }
    Transform reference() const { return compiled().program.additive_reference.value()[spine()]; }
    Transform baked(int frame) const { return compiled().baked.clip.pose({frame})[spine()]; }
    Transform played(double seconds, std::size_t clip = 0) const {
        return sample(compiled().rig->skeleton(), clips.at(clip).tracks, seconds)[spine()];
    }
};

WrittenClips written_for(const std::string& keys, const CompileOptions& options = {}) {
    const Scratch scratch;
    WrittenClips result{compile(scratch.write("x.spec.py", spec_text(keys)), options)};
    INFO(all_said(result.compilation.diagnostics));
    REQUIRE_FALSE(result.compilation.failed());
    result.clips = reduce_clips(result.compilation, options);
    return result;
}

void check_same_transform(const Transform& got, const Transform& wanted) {
    CHECK(angle_between(got.rotation, wanted.rotation) < 1e-3);
    CHECK((got.translation - wanted.translation).norm() < 2e-4);
    CHECK((got.scale - wanted.scale).norm() < 1e-3);
}

}  // namespace

TEST_CASE("events are written with their frames and times") {
    const WrittenClips out = written_for("events=[dict(frame=15, name='hit')]");
    CHECK(to_json(*out.clips[0].extras.find("events")) ==
          to_json(Value::List{Value::Dict{{"name", "hit"}, {"frame", 15}, {"time", 0.5}}}));
}

TEST_CASE("an additive clip is its difference applied to rest, and keys only what differs") {
    const WrittenClips out = written_for(kAdditiveKeys);
    CHECK(out.clips[0].extras.find("additive")->flag());
    CHECK(out.clips[0].tracks.size() == 3);
    for (const int frame : {0, 25, 60}) {
        const Transform pose = out.baked(frame);
        check_same_transform(
            out.played(frame / 30.0),
            {out.rest().rotation * out.reference().rotation.inverse() * pose.rotation,
             out.rest().translation + pose.translation - out.reference().translation, Vec3::Constant(1.5)});
    }
    const WrittenClips from_start =
        written_for("additive=True, **keyed((0, {'Spine': {'pitch': 30}}), (60, {'Spine': {'pitch': 40}}))");
    check_same_transform(from_start.played(0), from_start.rest());
}

TEST_CASE("Bevy's differences, added to the reference, give the pose") {
    const WrittenClips out = written_for(kAdditiveKeys, {.target = Engine::Bevy});
    const Transform base = out.reference();
    for (const int frame : {0, 25, 60}) {
        const Transform raw = out.played(frame / 30.0);
        check_same_transform(
            {raw.rotation * base.rotation, raw.translation + base.translation, raw.scale + base.scale},
            out.baked(frame));
    }
}

TEST_CASE("for Bevy a clip keys every channel, and an additive one only those that it changes") {
    CHECK(written_for("", {.target = Engine::Bevy}).clips[0].tracks.size() == 3 * 52);
    const WrittenClips added = written_for("additive=True, **keyed((0, {}), (60, {'Spine': {'pitch': 40}}))",
                                           {.key_all = true, .target = Engine::Bevy});
    REQUIRE(added.clips[0].tracks.size() == 1);
    CHECK(added.clips[0].tracks[0].channel == Channel::Rotation);
}

TEST_CASE("only three.js gets splines") {
    const std::optional<Engine> target = GENERATE(as<std::optional<Engine>>{}, std::nullopt, Engine::Godot,
                                                  Engine::Three, Engine::Bevy, Engine::Unity);
    const WrittenClips out =
        written_for("procedural_layers=[dict(type='sway', target='Spine', amplitude=0.2)]",
                    {.tolerance_mm = 1, .target = target, .optimize = true});
    const auto is_spline = [](const Track& track) {
        return track.interpolation == Interpolation::CubicSpline;
    };
    CHECK(std::ranges::any_of(out.clips[0].tracks, is_spline) == (target == Engine::Three));
}

TEST_CASE("for three.js an additive clip's first key is what is subtracted") {
    const WrittenClips plain = written_for(kAdditiveKeys);
    const WrittenClips out = written_for(kAdditiveKeys, {.target = Engine::Three});
    check_same_transform(out.played(0), out.rest());
    for (const double seconds : {1e-4, 1.0, 2.0})
        check_same_transform(out.played(seconds), plain.played(seconds));
}

TEST_CASE("for Godot a looping clip's name ends in -loop, once") {
    const auto name = [](const std::string& keys) {
        return written_for(keys, {.target = Engine::Godot}).clips[0].name;
    };
    CHECK(name("name='run', loop=True") == "run-loop");
    CHECK(name("name='run-loop', loop=True") == "run-loop");
    CHECK(name("name='run'") == "run");
}

TEST_CASE("for Godot a clip that does not loop has no name that would make it") {
    const auto [own, written] =
        GENERATE(table<std::string, std::string>({{"reload_cycle", "reload_cycle-once"},
                                                  {"Bicycle", "Bicycle-once"},
                                                  {"loophole", "once-loophole"},
                                                  {"walk_loop_2", "walk_loop_2-once"},
                                                  {"hit.hard", "hit_hard"},
                                                  {"a_loop_b", "a_loop_b"}}));
    const WrittenClips out = written_for("name='" + own + "'", {.strict = true, .target = Engine::Godot});
    CHECK(out.clips[0].name == written);
    CHECK(out.compilation.diagnostics.has(Code::ClipRenamed) == (own != written));
}

TEST_CASE("for Godot a snap is over just before its frame, and every frame shows what it did") {
    const std::string keys =
        "procedural_layers=[dict(type='bob', target='Spine', amplitude=0.05)], **keyed((0, {}), (20, "
        "{'Spine': dict(pitch=40, location=[0, 0.1, 0])}), curve='constant')";
    const bool optimize = GENERATE(false, true);
    const WrittenClips usual = written_for(keys, {.optimize = optimize});
    const WrittenClips out = written_for(keys, {.target = Engine::Godot, .optimize = optimize});
    check_same_transform(out.played(20 / 30.0 - 4e-4), out.baked(20));
    CHECK(out.clips[0].end_seconds() == 2);
    for (int frame = 0; frame <= 60; ++frame)
        check_same_transform(out.played(frame / 30.0), usual.played(frame / 30.0));
}

TEST_CASE("for Unity the keys that its importer drops get a note") {
    const WrittenClips out =
        written_for("events=[dict(frame=1, name='hit')]", {.strict = true, .target = Engine::Unity});
    CHECK_THAT(said(out.compilation.diagnostics, Code::KeyNotUsed), has_text("glTFast"));
}

TEST_CASE("the rest clip holds the same channels at rest") {
    const WrittenClips out =
        written_for("**keyed((0, {'Spine': {'pitch': 30, 'location': [0, 0, 0.1]}}))", {.rest_clip = true});
    CHECK(out.clips.at(1).name == "RESET");
    CHECK(out.clips[1].tracks.size() == out.clips[0].tracks.size());
    CHECK(out.clips[1].end_seconds() == 0);
    check_same_transform(out.played(0, 1), out.rest());
    CHECK_THROWS_AS(written_for("name='RESET'", {.rest_clip = true}), Failure);
}

}  // namespace animspec::test
