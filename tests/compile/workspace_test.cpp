#include <thread>

#include "compile/output.hpp"
#include "support/scratch.hpp"
#include "support/specs.hpp"

namespace animspec::test {
namespace {

const std::string kNodding = "**keyed((0, {'Head': {'pitch': 0}}), (60, {'Head': {'pitch': 9}}))";

std::string glb_of_builtin(const std::string& name) {
    Diagnostics diagnostics;
    return load_rig("builtin:" + name, {}, diagnostics)->to_glb({});
}

/// The names of the files that are no longer as a compilation saw them.
std::vector<std::string> changed_since(const Compilation& compilation) {
    std::vector<std::string> names;
    for (const FileRead& file : compilation.files_read) {
        if (digest_of_path(file.path) != file.digest) names.push_back(file.path.filename().string());
    }
    return names;
}

}  // namespace

TEST_CASE("a workspace shares a rig among threads, and changes no byte") {
    const Scratch scratch;
    scratch.write("hero.glb", glb_of_builtin("humanoid"));
    const Path spec = scratch.write("x.spec.py", spec_text(kNodding + ", rig='hero.glb'"));
    const auto bytes = [](const Compilation& done) { return done.document->to_glb(reduce_clips(done, {})); };
    const std::string alone = bytes(compile(spec, {}));

    Workspace workspace(3);
    std::vector<Compilation> results(3);
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (Compilation& result : results) threads.emplace_back([&] { result = compile(spec, {}, workspace); });
    for (std::thread& thread : threads) thread.join();
    for (const Compilation& result : results) {
        CHECK((bytes(result) == alone));
        CHECK(result.clips.at(0).rig == results[0].clips.at(0).rig);
    }
}

TEST_CASE("every file that a spec depends on is recorded, and no neighbour") {
    const Scratch scratch;
    scratch.write("hero.glb", glb_of_builtin("humanoid"));
    for (const char* name : {"a/sizes.py", "a/kit/__init__.py", "a/kit/arms.py", "a/data.txt", "a/takes/1"})
        scratch.write(name, "N = 1");
    const Path spec =
        scratch.write("a/x.spec.py",
                      "import os, glob, colorsys, sizes, kit.arms\nhere = os.path.dirname(__file__)\n"
                      "open(here + '/data.txt').read(), os.listdir(here + '/takes')\n"
                      "glob.glob(here + '/more.json'), os.access(here + '/flag', os.R_OK)\n"
                      "os.path.exists(here + '/extra.json'), open(here + '/log.txt', 'w')\n" +
                          spec_text("rig='hero.glb'"));
    Workspace workspace(1);
    const Compilation result = compile(spec, {}, workspace);
    REQUIRE_FALSE(result.failed());
    for (const char* name : {"a/other.spec.py", "a/log.txt", "a/kit/legs.py"}) scratch.write(name, "new");
    CHECK(changed_since(result).empty());

    std::size_t changes = 0;
    for (const char* name :
         {"a/x.spec.py", "a/sizes.py", "a/kit/__init__.py", "a/kit/arms.py", "a/data.txt", "a/takes/2",
          "a/extra.json", "a/more.json", "a/flag", "a/colorsys.py", "a/hero.glb", "hero.glb"}) {
        INFO(name);
        scratch.write(name, "N = 2");
        CHECK(changed_since(result).size() == ++changes);
    }
}

TEST_CASE("a file edited after it was read counts as changed, even if the spec then crashes") {
    const Scratch scratch;
    scratch.write("sizes.py", "N = 1");
    const Path spec = scratch.write("x.spec.py",
                                    "import os, sizes\nopen(sizes.__file__, 'w').write('N = 2')\n"
                                    "open(sizes.__file__).read()\nos.abort()");
    CHECK(changed_since(compile(spec, {.hash_files = true})) == std::vector<std::string>{"sizes.py"});
}

TEST_CASE("a rig is found through a linked folder, and under two spellings") {
    const Scratch scratch;
    const Path rig = scratch.write("far/hero.glb", glb_of_builtin("humanoid"));
    scratch.write("hero.glb", "no rig");
    scratch.write("far/specs/x.spec.py",
                  "ANIMATIONS = [dict(name=name, duration_frames=1, rig=rig) for name, rig in (('a', "
                  "'../hero.glb'), ('b', 'twin.glb'))]");
    std::filesystem::create_symlink(rig, scratch / "far/specs/twin.glb");
    std::filesystem::create_directory_symlink("far/specs", scratch / "specs");
    const Compilation result = compile(scratch / "specs/x.spec.py", {});
    CHECK(all_said(result.diagnostics).empty());
    CHECK(is_same_file(result.rig->address.path, rig));
}

TEST_CASE("a broken rig fails every spec, and its missing sidecar is recorded") {
    const Scratch scratch;
    scratch.write("hero.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"extras": {"uri": "no"}}],
                                   "buffers": [{"byteLength": 4, "uri": "my%20data.bin"}]})");
    const Path spec = scratch.write("x.spec.py", spec_text("rig='hero.gltf'"));
    Workspace workspace(1);
    CHECK(compile(spec, {}, workspace).diagnostics.has(Code::InvalidRig));
    const Compilation again = compile(spec, {}, workspace);
    CHECK(again.diagnostics.has(Code::InvalidRig));
    CHECK(again.files_read.back() == FileRead{scratch / "my data.bin", std::nullopt});
}

TEST_CASE("a project's defaults lie beneath the spec's own") {
    const Scratch scratch;
    const CompileOptions options{.default_rig = "builtin:spider", .default_axes = Axes::Local};
    const auto clip = [&](const std::string& keys) {
        return compile(scratch.write("x.spec.py", spec_text(keys)), options).clips.at(0);
    };
    CHECK(clip("").rig->legs.size() == 8);
    CHECK(clip("rig='humanoid'").rig->legs.size() == 2);
    CHECK(clip("").spec.conventions.axes == Axes::Local);
    CHECK(clip("conventions=dict(axes='anatomical')").spec.conventions.axes == Axes::Anatomical);

    const auto keys = [&](const std::string& bake) {
        const CompileOptions exact{.default_tolerance_mm = 0};
        const Path spec = scratch.write(
            "x.spec.py",
            spec_text("procedural_layers=[dict(type='sway', target='Head', amplitude=0.3)]" + bake));
        return reduce_clips(compile(spec, exact), exact).at(0).tracks.at(0).times.size();
    };
    CHECK(keys("") == 61);
    CHECK(keys(", rig_setup=dict(bake=dict(tolerance=0.05))") < 30);
}

TEST_CASE("a rig's settings lie beneath the spec's own, and mistakes in them keep their place") {
    const Scratch scratch;
    scratch.write("hero.glb", glb_of_builtin("humanoid"));
    CompileOptions options{.rigs = {{scratch / "." / "hero.glb", Triple{0, 0, -1}, {{"Head", "Neck", {}}}}}};
    const auto result = [&](const std::string& keys) {
        return compile(scratch.write("x.spec.py", spec_text("rig='hero.glb', " + keys)), options);
    };
    const auto plain = result("").clips.at(0).rig;
    const auto own = result("bone_map=dict(Head='Head'), conventions=dict(forward='+Z')").clips.at(0).rig;
    CHECK_THAT(plain->space.forward.z(), near(-1, 1e-5));
    CHECK_THAT(own->space.forward.z(), near(1, 1e-5));
    CHECK(plain->bone(Part::Head) == own->bone(Part::Neck));

    options.rigs[0].bone_map = {{"Head", "Haed", {"animspec.toml", 7}}};
    const Diagnostic mistake = result("").diagnostics.items().back();
    CHECK(mistake.code == Code::UnknownBone);
    CHECK(mistake.span.line == 7);
}

TEST_CASE("compilations that are reduced together key the same channels") {
    constexpr std::size_t kRelaxedFingers = 30;
    const Scratch scratch;
    const Compilation nod = compile(scratch.write("nod.spec.py", spec_text(kNodding)), {});
    const Compilation bow =
        compile(scratch.write("bow.spec.py", spec_text("**keyed((0, {'Spine': {'pitch': 9}}))")), {});
    const std::vector<Animation> clips = reduce_clips({&nod, &bow}, {});
    CHECK(clips.at(1).name == "bow");
    for (const Animation& clip : clips) CHECK(clip.tracks.size() == 2 + kRelaxedFingers);
}

}  // namespace animspec::test
