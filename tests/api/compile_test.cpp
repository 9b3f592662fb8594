#include <sys/wait.h>

#include <cerrno>
#include <cfenv>
#include <cmath>
#include <future>

#include "anim/math.hpp"
#include "api/specs.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec::api {
namespace {

using test::has_text;
using test::near;
using test::on_stalk;
using test::swing;

/// The stalk's pitch in degrees, from where its tip is.
double pitch_at(const Clip& clip, double seconds) {
    const Vector tip = clip.sample(seconds).at(clip.find_bone("tip")).world.position;
    return degrees(std::atan2(tip[2], tip[1] - 1));
}

Diagnostic only_finding(const Compilation& compilation) {
    REQUIRE(compilation.diagnostics().size() == 1);
    return compilation.diagnostics().front();
}

/// A blend by "speed" of a stalk held at 0 degrees, and at 2 of one held at 40.
Compilation blend_in(const test::Scratch& scratch) {
    scratch.write("still.spec.py", "ANIMATION = " + swing("0", "0"));
    scratch.write("bent.spec.py", "ANIMATION = " + swing("2 * 20", "sum([40])"));
    return compile(R"(ANIMATION = {"duration_frames": 30,
        "parameters": {"speed": [{"frame": 0, "value": 0}, {"frame": 30, "value": 2}], "spare": 1},
        "source": {"by": "speed", "blend": [{"source": "still.spec.py", "at": 0},
                                            {"source": "bent.spec.py", "at": 2}]}})",
                   on_stalk(scratch.folder()));
}

TEST_CASE("a clip gives its bones, and their local and world transforms at any time") {
    const Clip clip = compile("ANIMATION = " + swing("0", "90"), on_stalk()).clip();
    CHECK(clip.name() == "clip");
    CHECK_THAT(clip.duration(), near(1, 1e-6));
    CHECK_FALSE(clip.loops());
    REQUIRE(clip.bones().size() == 2);
    CHECK(std::tuple(clip.bones()[0].name, clip.bones()[0].parent, clip.bones()[0].node) ==
          std::tuple("stalk", -1, 1));
    CHECK(std::tuple(clip.bones()[1].name, clip.bones()[1].parent, clip.bones()[1].node) ==
          std::tuple("tip", 0, 0));
    CHECK_THAT(pitch_at(clip, 0.25), near(22.5, 1e-3));
    CHECK_THAT(pitch_at(clip, -1), near(0, 1e-3));
    CHECK_THAT(pitch_at(clip, 7.5), near(90, 1e-3));

    const std::vector<BonePose> pose = clip.sample(1);
    CHECK_THAT(pose[0].local.rotation[0], near(std::sqrt(0.5), 1e-6));
    CHECK_THAT(pose[1].world.rotation[0], near(std::sqrt(0.5), 1e-6));
    CHECK(pose[1].local.translation == Vector{0, 1, 0});
    const std::array<double, 16> matrix{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 1, 1};
    for (std::size_t at = 0; at < matrix.size(); ++at)
        CHECK_THAT(pose[1].world.matrix[at], near(matrix[at], 1e-6));

    CHECK_THROWS_WITH(clip.sample(std::nan("")), has_text("not a finite number"));
    CHECK_THROWS_WITH(clip.find_bone("stalc"), has_text("did you mean \"stalk\""));
}

TEST_CASE("a looping clip repeats, before its start too") {
    const Clip clip =
        compile(R"(ANIMATION = {"duration_frames": 30, "loop": True, "conventions": {"axes": "local"},
        "poses": {"a": {}, "b": {"stalk": {"pitch": 60}}},
        "phases": [{"frames": [0, 15], "pose": "a", "timing_curve": "linear"},
                   {"frames": [15, 30], "pose": "b", "timing_curve": "linear"}]})",
                on_stalk())
            .clip();
    CHECK(clip.loops());
    for (const double seconds : {0.25, 3.25, -0.75}) CHECK_THAT(pitch_at(clip, seconds), near(30, 1e-3));
}

TEST_CASE("a parameter that is set replaces the spec's keys, for that clip alone") {
    const test::Scratch scratch;
    const Compilation compilation = blend_in(scratch);
    const Clip fast = compilation.clip("", {{"speed", 1.3}});
    for (const double seconds : {0.0, 0.9}) CHECK_THAT(pitch_at(fast, seconds), near(26, 0.1));
    CHECK_THAT(pitch_at(compilation.clip(), 0.5), near(20, 0.1));
    CHECK_THAT(pitch_at(compilation.clip("", {{"speed", 1e300}}), 0.5), near(40, 0.1));

    // Its sources are not read again.
    scratch.write("bent.spec.py", "raise ValueError");
    CHECK_THAT(pitch_at(compilation.clip("", {{"speed", 2}}), 0), near(40, 0.1));
    CHECK_THROWS_WITH(compilation.clip("", {{"sped", 1}}),
                      R"(there is no parameter "sped": the parameters are "speed", "spare")");
    CHECK_THROWS_WITH(compilation.clip("", {{"speed", std::nan("")}}), has_text("not a finite number"));
}

TEST_CASE("a parameter steers a state machine") {
    const test::Scratch scratch;
    scratch.write("still.spec.py", "ANIMATION = " + swing("0", "0"));
    scratch.write("bent.spec.py", "ANIMATION = " + swing("40", "40"));
    const Compilation compilation =
        compile(R"(ANIMATION = {"duration_frames": 30, "parameters": {"hit": False},
        "source": {"states": {"still": "still.spec.py", "bent": "bent.spec.py"},
                   "transitions": [{"from": "still", "to": "bent", "when": ["hit", "==", True]}]}})",
                on_stalk(scratch.folder()));
    CHECK_THAT(pitch_at(compilation.clip(), 0.9), near(0, 0.1));
    CHECK_THAT(pitch_at(compilation.clip("", {{"hit", 1}}), 0.9), near(40, 0.1));
}

TEST_CASE("one of several clips is chosen by its name") {
    const Compilation compilation = compile("ANIMATIONS = [" + swing("0", "10", R"("name": "low",)") + ", " +
                                                swing("0", "50", R"("name": "high",)") + "]",
                                            on_stalk());
    CHECK(compilation.clip_names() == std::vector<std::string>{"low", "high"});
    CHECK_THAT(pitch_at(compilation.clip("high"), 1), near(50, 1e-3));
    CHECK_THROWS_WITH(compilation.clip(), has_text(R"(the clips are "low", "high")"));
    CHECK_THROWS_WITH(compilation.clip("mid"), has_text(R"(there is no clip "mid")"));
    CHECK_THROWS_WITH(compilation.clip("low", {{"speed", 1}}), has_text("has no parameters"));
}

TEST_CASE("a mistake has its place, and leaves no output") {
    const test::Scratch scratch;
    const Compilation compilation = compile("ANIMATION = {\n  'duration_frames': 1,\n  'lop': True}",
                                            {.name = "wave", .folder = scratch.folder()});
    const Diagnostic finding = only_finding(compilation);
    CHECK(finding.severity == Severity::Error);
    CHECK(finding.code == "unknown-key");
    CHECK_THAT(finding.help, has_text("\"loop\""));
    CHECK(finding.file == (scratch / "wave.spec.py").string());
    CHECK(std::pair(finding.line, finding.column) == std::pair(3, 3));
    CHECK_FALSE(compilation.ok());
    CHECK(compilation.clip_names().empty());
    CHECK_THROWS_WITH(compilation.glb(), has_text("wave.spec.py:3:3: "));
    CHECK_THROWS_AS(compilation.clip(), Error);
}

TEST_CASE("a warning fails only in strict mode") {
    const std::string spec = "ANIMATION = {'duration_frames': 1, 'duration_frames': 2}";
    CHECK(compile(spec).ok());
    const Compilation strict = compile(spec, {.strict = true});
    CHECK_FALSE(strict.ok());
    CHECK(only_finding(strict).severity == Severity::Warning);
}

TEST_CASE("a bad option is a diagnostic that names it") {
    const auto finding = [](const Options& options) {
        return only_finding(compile("ANIMATION = {'duration_frames': 1}", options));
    };
    CHECK_THAT(finding({.name = "a/b"}).message, has_text("name"));
    CHECK_THAT(finding({.folder = "no such folder"}).message, has_text("no such folder"));
    CHECK_THAT(finding({.tolerance_mm = -1}).message, has_text("tolerance_mm"));
    CHECK_THAT(finding({.timeout_seconds = std::nan("")}).message, has_text("timeout_seconds"));
    CHECK(finding({.rig = "missing.glb"}).code == "rig-not-found");
    CHECK(finding({.rig = "builtin:dragon"}).code == "rig-not-found");
    CHECK(finding({.rig_bytes = ""}).code == "invalid-rig");
}

TEST_CASE("the folder locates a rig and a spec's imports") {
    const test::Scratch scratch;
    scratch.write("stalk.gltf", test::kStalkRig);
    scratch.write("tuning.py", "PITCH = 35");
    const Compilation compilation = compile("from tuning import PITCH\nANIMATION = " + swing("0", "PITCH"),
                                            {.folder = scratch.folder(), .rig = "stalk.gltf"});
    CHECK_THAT(pitch_at(compilation.clip(), 1), near(35, 1e-3));
}

TEST_CASE("a rig in memory stands for its file in the specs that are sources") {
    const test::Scratch scratch;
    scratch.write("stalk.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [
        {"name": "pot", "children": [1]}, {"name": "soil", "children": [2]}, {"name": "stalk"}]})");
    scratch.write("base.spec.py", "ANIMATION = " + swing("0", "35", R"("input_armature": "stalk.gltf",)"));
    Options options = on_stalk(scratch.folder());
    options.rig = "stalk.gltf";
    CHECK_THAT(pitch_at(compile("ANIMATION = {'source': 'base.spec.py'}", options).clip(), 1),
               near(35, 1e-3));
}

TEST_CASE("no_exec refuses code without running it") {
    const test::Scratch scratch;
    const Options options{.folder = scratch.folder(), .no_exec = true};
    CHECK(compile("ANIMATION = {'duration_frames': 1}", options).ok());
    CHECK_FALSE(compile("open(__file__, 'w')\nANIMATION = {'duration_frames': 1}", options).ok());
    CHECK(std::filesystem::is_empty(scratch.folder()));
}

TEST_CASE("a spec that raises, exits or never ends is a diagnostic, and leaves no process") {
    CHECK(only_finding(compile("x = 1\nraise ValueError('no')")).line == 2);
    CHECK_THAT(only_finding(compile("import os\nos._exit(3)")).message, has_text("status 3"));
    CHECK(only_finding(compile("while True: pass", {.timeout_seconds = 0.05})).code == "spec-timeout");
    CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
    CHECK(errno == ECHILD);
}

TEST_CASE("threads compile and bake at once, with the results of one") {
    const test::Scratch scratch;
    const Compilation shared = blend_in(scratch);
    const std::string spec = "ANIMATION = " + swing("0", "sum(range(10))");
    const auto work = [&](double speed) {
        return std::pair(compile(spec, on_stalk()).glb(), pitch_at(shared.clip("", {{"speed", speed}}), 0));
    };
    std::array<std::future<std::pair<std::string, double>>, 4> results;
    for (std::size_t i = 0; i < results.size(); ++i)
        results[i] = std::async(std::launch::async, work, 0.5 * i);
    for (std::size_t i = 0; i < results.size(); ++i) CHECK(results[i].get() == work(0.5 * i));
}

TEST_CASE("the host's rounding mode neither changes the bytes nor is changed") {
    const std::string spec = "ANIMATION = " + swing("0.1", "77.7");
    const std::string usual = compile(spec, on_stalk()).glb();
    std::fesetround(FE_UPWARD);
    const Compilation upward = compile(spec, on_stalk());
    const int mode_after = std::fegetround();
    std::fesetround(FE_TONEAREST);
    CHECK(mode_after == FE_UPWARD);
    CHECK(upward.glb() == usual);
}

}  // namespace
}  // namespace animspec::api
