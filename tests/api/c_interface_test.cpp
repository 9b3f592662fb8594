#include <cmath>

#include "animspec/api/animspec.h"
#include "api/specs.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

template <class Handle>
auto owned(Handle* handle, void (*release)(Handle*)) {
    REQUIRE(handle != nullptr);
    return std::unique_ptr<Handle, void (*)(Handle*)>(handle, release);
}

auto compiled_in_c(const std::string& spec) {
    const auto options = owned(animspec_options_new(), animspec_options_free);
    REQUIRE(animspec_options_set_rig_bytes(options.get(), kStalkRig.data(), kStalkRig.size()));
    REQUIRE(animspec_options_set_tolerance_mm(options.get(), 0));
    return owned(animspec_compile(spec.data(), spec.size(), options.get()), animspec_compilation_free);
}

TEST_CASE("C gets the bytes and the poses that C++ does, and a clip outlives its compilation") {
    const std::string spec = "ANIMATION = " + swing("0", "90");
    auto compilation = compiled_in_c(spec);
    std::size_t size = 0;
    const auto* glb = static_cast<const char*>(animspec_compilation_glb(compilation.get(), &size));
    CHECK(std::string(glb, size) == api::compile(spec, on_stalk()).glb());
    CHECK(animspec_compilation_clip_name(compilation.get(), 0) == std::string("clip"));
    CHECK(animspec_compilation_clip_name(compilation.get(), 1) == nullptr);

    const auto clip = owned(animspec_clip_new(compilation.get(), nullptr, nullptr, 0), animspec_clip_free);
    compilation.reset();
    REQUIRE(animspec_clip_bone_count(clip.get()) == 2);
    CHECK(animspec_clip_bone(clip.get(), 1)->name == std::string("tip"));
    CHECK(animspec_clip_bone(clip.get(), 2) == nullptr);
    CHECK(animspec_clip_find_bone(clip.get(), "tip") == 1);
    CHECK(animspec_clip_find_bone(clip.get(), "leaf") == -1);

    std::array<animspec_bone_pose, 2> poses{};
    CHECK_FALSE(animspec_clip_sample(clip.get(), 0, poses.data(), 1));
    CHECK_FALSE(animspec_clip_sample(clip.get(), std::nan(""), poses.data(), 2));
    CHECK(poses[0].scale[0] == 0);
    REQUIRE(animspec_clip_sample(clip.get(), animspec_clip_duration(clip.get()) / 3, poses.data(), 2));
    CHECK_THAT(poses[1].world_position[2], near(0.5, 1e-5));
    CHECK_THAT(poses[1].world_matrix[14], near(0.5, 1e-5));
    CHECK(poses[1].translation[1] == 1);
}

TEST_CASE("C gets mistakes as diagnostics") {
    const auto failed = compiled_in_c("ANIMATION = {'duration_frames': 1,\n'lop': True}");
    CHECK_FALSE(animspec_compilation_ok(failed.get()));
    const animspec_diagnostic* finding = animspec_compilation_diagnostic(failed.get(), 0);
    REQUIRE(finding != nullptr);
    CHECK(finding->severity == ANIMSPEC_ERROR);
    CHECK(finding->code == std::string("unknown-key"));
    CHECK(std::pair(finding->line, finding->column) == std::pair(2, 1));
    CHECK(animspec_compilation_diagnostic(failed.get(), 1) == nullptr);
    std::size_t size = 1;
    CHECK(animspec_compilation_glb(failed.get(), &size) == nullptr);
    CHECK(size == 0);

    const auto good = compiled_in_c("ANIMATION = " + swing("0", "9", "'parameters': {'speed': 1},"));
    const auto refusal = [&](const std::vector<animspec_parameter>& given) {
        const auto clip =
            owned(animspec_clip_new(good.get(), "clip", given.data(), given.size()), animspec_clip_free);
        REQUIRE_FALSE(animspec_clip_ok(clip.get()));
        const animspec_diagnostic* first = animspec_clip_diagnostic(clip.get(), 0);
        return std::string(first->message) + ": " + first->help;
    };
    CHECK_THAT(refusal({{"pace", 1}}), has_text("the parameters are \"speed\""));
    CHECK_THAT(refusal({{"speed", 1}, {"speed", 2}}), has_text("twice"));
    CHECK_THAT(refusal({{nullptr, 1}}), has_text("NULL"));
}

TEST_CASE("C may pass NULL for any pointer") {
    animspec_options_free(nullptr);
    animspec_compilation_free(nullptr);
    animspec_clip_free(nullptr);
    const auto options = owned(animspec_options_new(), animspec_options_free);
    for (const auto set : {animspec_options_set_name, animspec_options_set_folder, animspec_options_set_rig})
        CHECK_FALSE((set(nullptr, "text") || set(options.get(), nullptr)));
    CHECK_FALSE(animspec_options_set_rig_bytes(options.get(), nullptr, 9));
    CHECK_FALSE(animspec_options_set_mesh(nullptr, true));

    const auto empty = owned(animspec_compile(nullptr, 9, nullptr), animspec_compilation_free);
    CHECK(animspec_compilation_diagnostic(empty.get(), 0)->code == std::string("no-animation"));
    CHECK_FALSE(animspec_compilation_ok(nullptr));
    CHECK(animspec_compilation_diagnostic(nullptr, 0) == nullptr);
    CHECK(animspec_compilation_clip_name(nullptr, 0) == nullptr);
    CHECK(animspec_compilation_glb(empty.get(), nullptr) == nullptr);

    const auto refused = owned(animspec_clip_new(nullptr, nullptr, nullptr, 3), animspec_clip_free);
    for (const animspec_clip* clip : {refused.get(), static_cast<animspec_clip*>(nullptr)}) {
        animspec_bone_pose pose;
        CHECK_FALSE(
            (animspec_clip_ok(clip) || animspec_clip_loops(clip) || animspec_clip_sample(clip, 0, &pose, 1)));
        CHECK(animspec_clip_name(clip) == nullptr);
        CHECK(animspec_clip_duration(clip) == 0);
        CHECK(animspec_clip_bone_count(clip) == 0);
        CHECK(animspec_clip_bone(clip, 0) == nullptr);
        CHECK(animspec_clip_find_bone(clip, nullptr) == -1);
    }
    CHECK(animspec_clip_diagnostic(nullptr, 0) == nullptr);
    CHECK_FALSE(animspec_solve_two_bone(nullptr, nullptr, nullptr, nullptr));
}

TEST_CASE("C solves a limb, with a pole or without") {
    const animspec_limb leg{{0, 0, 0}, {0, -3, 0}, {0, -7, 0}};
    const std::array<double, 3> target{0, -5, 0};
    const std::array<double, 3> pole{0, 0, 1};
    animspec_limb_solution solved{};
    REQUIRE(animspec_solve_two_bone(&leg, target.data(), pole.data(), &solved));
    CHECK_THAT(solved.limb.joint[2], near(2.4, 1e-9));
    REQUIRE(animspec_solve_two_bone(&leg, target.data(), nullptr, &solved));
    CHECK_THAT(solved.limb.tip[1], near(-5, 1e-9));
    const animspec_limb point{};
    CHECK_FALSE(animspec_solve_two_bone(&point, target.data(), nullptr, &solved));
}

}  // namespace
}  // namespace animspec::test
