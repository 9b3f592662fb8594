#include "compile/output.hpp"
#include "support/scratch.hpp"
#include "support/specs.hpp"

namespace animspec::test {
namespace {

std::string builtin_glb(const char* name) {
    Diagnostics diagnostics;
    return load_rig(std::string("builtin:") + name, {}, diagnostics)->to_glb({});
}

}  // namespace

TEST_CASE("a rig is looked for beside the spec and in each folder above") {
    const Scratch scratch;
    scratch.write("assets/pet.glb", builtin_glb("spider"));
    const Path spec = scratch.write("a/b/x.spec.py", spec_text(R"(input_armature="assets\\pet.glb")"));
    CHECK(compile(spec, {}).clips.at(0).rig->legs.size() == 8);
    scratch.write("a/assets/pet.glb", builtin_glb("quadruped"));
    CHECK(compile(spec, {}).clips.at(0).rig->legs.size() == 4);
    CHECK(compile(spec, {.rig = "humanoid"}).clips.at(0).rig->legs.size() == 2);
}

TEST_CASE("a missing rig lists the places tried and a near name") {
    const Scratch scratch;
    scratch.write("hero.glb", builtin_glb("humanoid"));
    const Compilation result =
        compile(scratch.write("x.spec.py", "ANIMATION = {'duration_frames': 1,\n 'rig': 'heor.glb'}"), {});
    CHECK_THAT(said(result.diagnostics, Code::RigNotFound),
               has_text((scratch / "heor.glb").string()) && has_text("hero.glb\"?"));
    CHECK(result.diagnostics.items().at(0).span.line == 2);
}

TEST_CASE("warnings fail only when strict, unless they are allowed") {
    const Scratch scratch;
    const auto fails = [&scratch](const std::string& conventions, bool strict) {
        return compile(scratch.write("x.spec.py",
                                     spec_text("**keyed((0, {'EyeL': {}})), conventions=" + conventions)),
                       {.strict = strict})
            .failed();
    };
    CHECK_FALSE(fails("{}", false));
    CHECK(fails("{}", true));
    CHECK(fails("dict(strict=True)", false));
    CHECK_FALSE(fails("dict(allow=['bone-missing-on-rig'])", true));
}

TEST_CASE("bake settings choose the keys, and the command line beats them") {
    const Scratch scratch;
    const auto key_times = [&scratch](const std::string& bake, const CompileOptions& options = {}) {
        const std::string keys =
            "procedural_layers=[dict(type='sway', target='Head', amplitude=0.3)], rig_setup=dict(bake=dict(" +
            bake + "))";
        return reduce_clips(compile(scratch.write("x.spec.py", spec_text(keys)), options), options)
            .at(0)
            .tracks.at(0)
            .times;
    };
    CHECK(key_times("clean_curves=False").size() == 61);
    CHECK(key_times("frame_step=27, clean_curves=False") == std::vector<float>{0, 0.9F, 1.8F, 2});
    CHECK(key_times("tolerance=0.05") == key_times("clean_curves=False", {.tolerance_mm = 5}));
}

TEST_CASE("the clips of one file key the same channels") {
    constexpr std::size_t kRelaxedFingers = 30;
    const Scratch scratch;
    const Path spec = scratch.write("x.spec.py",
                                    "ANIMATIONS = [dict(name=b, duration_frames=9, poses={'a': {'frame': 0, "
                                    "'bones': {b: {'yaw': 5}}}}) for b in ('Head', 'Spine')]");
    const Compilation result = compile(spec, {});
    for (const Animation& animation : reduce_clips(result, {}))
        CHECK(animation.tracks.size() == 2 + kRelaxedFingers);
    CHECK(reduce_clips(result, {.key_all = true}).at(1).tracks.size() == 3 * 52);
}

}  // namespace animspec::test
