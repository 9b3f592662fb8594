#include <thread>

#include "body/lookup.hpp"
#include "compile/output.hpp"
#include "support/scratch.hpp"
#include "support/specs.hpp"

namespace animspec::test {
namespace {

/// A spec that holds its spine bent.
std::string bent_spec(int degrees) {
    return spec_text("**keyed((0, {'Spine': {'pitch': " + std::to_string(degrees) + "}}))");
}

/// A spec whose source is on line 2.
std::string user_of(const std::string& source, const std::string& keys = "") {
    return "ANIMATION = {" + keys + "\n 'source': " + source + "}";
}

std::string glb_of_spec(const Path& spec) {
    const Compilation result = compile(spec, {});
    REQUIRE(all_said(result.diagnostics).empty());
    return result.document->to_glb(reduce_clips(result, {}));
}

double spine_bend(const Compilation& result, int frame = 5) {
    INFO(all_said(result.diagnostics));
    REQUIRE_FALSE(result.failed());
    const CompiledClip& clip = result.clips.at(0);
    const BoneIndex spine = find_node(clip.rig->skeleton(), "Spine").bone;
    return std::round(angle_between(clip.baked.clip.pose({frame})[spine].rotation,
                                    clip.rig->skeleton()[spine].rest.rotation) *
                      1800 / M_PI) /
           10;
}

bool has_read(const Compilation& result, const Path& path) {
    return std::any_of(result.files_read.begin(), result.files_read.end(),
                       [&path](const FileRead& file) { return file.path == path && file.digest; });
}

constexpr const char* kTwoClips = R"(
ANIMATIONS = [dict(name=name, duration_frames=20, poses={"p": {"Spine": {"pitch": pitch}}}, phases=[dict(frames=[0, 20], pose="p")])
              for name, pitch in (("low", 10), ("take#2", 25))])";

}  // namespace

TEST_CASE("a warning names its clip only in a file of several") {
    const Scratch scratch;
    const std::string broken =
        "dict(name='broken', duration_frames=9, poses={'p': {'LowerLegL': dict(pitch=-60)}}, "
        "phases=[dict(frames=[0, 9], pose='p')])";
    const auto warning = [&](const std::string& text) {
        return said(compile(scratch.write("x.spec.py", text), {}).diagnostics, Code::JointLimit);
    };
    CHECK(warning("ANIMATIONS = [dict(name='sound', duration_frames=9), " + broken + "]")
              .starts_with(R"(in the clip "broken", "LowerLegL" bends)"));
    CHECK(warning("ANIMATION = " + broken).starts_with(R"("LowerLegL" bends)"));
}

TEST_CASE("a source is a spec, a clip in a file or a clip of the rig") {
    const Scratch scratch;
    scratch.write("lib/no#1.glb", glb_of_spec(scratch.write("lib/many.spec.py", kTwoClips)));
    scratch.write("one.glb", glb_of_spec(scratch.write("one.spec.py", bent_spec(15))));
    const auto bend = [&](const std::string& source, const std::string& keys = "") {
        return spine_bend(compile(scratch.write("a/x.spec.py", user_of(source, keys)), {}));
    };
    CHECK(bend("'one.spec.py'") == 15);
    CHECK(bend("'one.glb'") == 15);
    CHECK(bend("'lib/many.spec.py#take#2'") == 25);
    CHECK(bend(R"('lib\\no#1.glb#low')") == 10);
    CHECK(bend("'lib/no#1.glb#take#2'") == 25);
    CHECK(bend("'#take#2'", "'rig': 'lib/no#1.glb',") == 25);
    CHECK(bend("'lib/no#1.glb#low'", "'rig': 'lib/no#1.glb',") == 10);
}

TEST_CASE("a source that cannot be found is reported at its line") {
    const Scratch scratch;
    scratch.write("lib.glb", glb_of_spec(scratch.write("many.spec.py", kTwoClips)));
    const auto finding = [&](const std::string& source, Code code) {
        const Compilation result = compile(scratch.write("x.spec.py", user_of(source)), {});
        REQUIRE(result.diagnostics.items().size() == 1);
        CHECK(result.diagnostics.items()[0].span.line == 2);
        return said(result.diagnostics, code);
    };
    CHECK_THAT(finding("'lob.glb#low'", Code::RigNotFound),
               has_text((scratch / "lob.glb").string()) && has_text("lib.glb\"?"));
    CHECK_THAT(finding("'low'", Code::RigNotFound), has_text("\"#low\""));
    for (const char* source : {"'lib.glb#high'", "'lib.glb'", "'many.spec.py#high'", "'many.spec.py'"})
        CHECK_THAT(finding(source, Code::InvalidValue), has_text(R"("low", "take#2")"));
    CHECK_THAT(finding("'#low'", Code::InvalidValue), has_text("the rig holds no clips"));
    scratch.write("lib.glb#a.glb", "");
    CHECK_THAT(finding("'lib.glb#a.glb'", Code::InvalidValue), has_text("could mean"));
}

TEST_CASE("a source spec's errors are at its own lines, and its warnings are its own") {
    const Scratch scratch;
    const Path spec = scratch.write("x.spec.py", user_of("'inner.spec.py'"));
    for (const char* mistake : {"'poses': {'p': {'Spyne': {}}}", "'fps': 'fast'", "'fps': 1 / 0",
                                "'rig': 'gone.glb'", "'source': 'gone.glb'"}) {
        scratch.write("inner.spec.py",
                      std::string("\n\nANIMATION = {'duration_frames': 9, ") + mistake + "}");
        const Compilation result = compile(spec, {});
        INFO(mistake << all_said(result.diagnostics));
        REQUIRE(result.diagnostics.items().size() == 1);
        CHECK_THAT(result.diagnostics.items()[0].span.file, has_text("inner.spec.py"));
        CHECK(result.diagnostics.items()[0].span.line == 3);
        CHECK(has_read(result, scratch / "inner.spec.py"));
    }
    const Path inner =
        scratch.write("inner.spec.py", spec_text("**keyed((0, {'EyeL': {}, 'Spine': {'pitch': 5}}))"));
    CHECK(compile(inner, {.strict = true}).failed());
    CHECK(spine_bend(compile(spec, {.strict = true})) == 5);
}

TEST_CASE("a cycle of sources prints its path, from every thread") {
    const Scratch scratch;
    const std::vector specs{scratch.write("a.spec.py", user_of("'b.spec.py'")),
                            scratch.write("b.spec.py", user_of("'a.spec.py'"))};
    Workspace workspace(2);
    std::vector<Compilation> results(2);
    std::thread other([&] { results[1] = compile(specs[1], {}, workspace); });
    results[0] = compile(specs[0], {}, workspace);
    other.join();
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string path =
            specs[i].string() + " -> " + specs[1 - i].string() + " -> " + specs[i].string();
        CHECK_THAT(said(results[i].diagnostics, Code::InvalidValue), has_text(path));
    }
}

TEST_CASE("clips of one file may build on each other, in diamonds, to a limited depth") {
    const Scratch scratch;
    const auto ladder = [&](int rungs) {
        scratch.write("ladder.spec.py", R"(
ANIMATIONS = [dict(name="0", duration_frames=9, poses={"p": {"Spine": {"pitch": 12}}}, phases=[dict(frames=[0, 9], pose="p")])]
for i in range(99):
    below = f"ladder.spec.py#{i}"
    ANIMATIONS.append(dict(name=str(i + 1), source=below, overlays=[dict(source=below, mode="replace")]))
)");
        return compile(scratch.write("x.spec.py", user_of("'ladder.spec.py#" + std::to_string(rungs) + "'")),
                       {});
    };
    CHECK(spine_bend(ladder(40)) == 12);
    CHECK(ladder(99).diagnostics.has(Code::LimitExceeded));
}

TEST_CASE("a source is run once, and is a dependency of each spec that uses it") {
    const Scratch scratch;
    scratch.write("lib.glb", glb_of_spec(scratch.write("one.spec.py", bent_spec(15))));
    scratch.write("shared.spec.py", "print('ran')\n" + user_of("'lib.glb'"));
    std::string printed;
    Workspace workspace(1, [&printed](std::string_view text) { printed += text; });
    for (const char* name : {"a.spec.py", "below/b.spec.py"}) {
        const Compilation result = compile(scratch.write(name, user_of("'shared.spec.py'")), {}, workspace);
        CHECK(spine_bend(result) == 15);
        CHECK(has_read(result, scratch / "shared.spec.py"));
        CHECK(has_read(result, scratch / "lib.glb"));
    }
    CHECK(printed == "ran\n");
}

TEST_CASE("a source spec takes the rig and bone map of its user, unless it names a rig") {
    const Scratch scratch;
    const Path spec =
        scratch.write("x.spec.py", user_of("'inner.spec.py'", "'bone_map': {'EyeL': 'Spine'},"));
    scratch.write("inner.spec.py", spec_text("**keyed((0, {'EyeL': {'pitch': 20}}))"));
    CHECK(spine_bend(compile(spec, {})) == 20);
    scratch.write("inner.spec.py", spec_text("**keyed((0, {'EyeL': {'pitch': 20}})), rig='humanoid'"));
    CHECK(spine_bend(compile(spec, {})) == 0);
}

TEST_CASE("a project's settings for a rig apply to a source file") {
    const Scratch scratch;
    const Path library = scratch.write("lib.glb", glb_of_spec(scratch.write("one.spec.py", bent_spec(15))));
    const Compilation result =
        compile(scratch.write("x.spec.py", user_of("'lib.glb'")),
                {.rigs = {{library, {}, {{"Spine", "Nowhere", {"animspec.toml", 4}}}}}});
    REQUIRE(result.diagnostics.has(Code::UnknownBone));
    CHECK(result.diagnostics.items()[0].span.file == "animspec.toml");
}

TEST_CASE("an additive spec gives its difference") {
    const Scratch scratch;
    scratch.write(
        "lean.spec.py",
        spec_text("additive=True, **keyed((0, {'Spine': {'pitch': 30}}), (60, {'Spine': {'pitch': 42}}))"));
    scratch.write("base.spec.py", bent_spec(10));
    const Path spec = scratch.write(
        "x.spec.py", user_of("'base.spec.py'", "'overlays': [{'source': 'lean.spec.py', 'mode': 'add'}],"));
    CHECK(spine_bend(compile(spec, {}), 30) == 16);
}

TEST_CASE("a VRM animation states its roles") {
    const Scratch scratch;
    const Path file = scratch.write(
        "wave.vrma",
        R"({"asset": {"version": "2.0"}, "nodes": [{"name": "a", "children": [1]}, {"name": "b"}],
        "extensions": {"VRMC_vrm_animation": {"humanoid": {"humanBones": {"hips": {"node": 0}, "leftHand": {"node": 1}}}}}})");
    const gltf::Document document = gltf::Document::read(file);
    CHECK(document.model().declared_roles.at({Part::Hand, Side::Left}) == 1);
}

}  // namespace animspec::test
