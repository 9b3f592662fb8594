#include <array>

#include "animspec/api/animspec.h"
#include "api/specs.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

const std::string kFaceRig = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "head", "children": [1]},
    {"name": "face", "mesh": 0}], "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 0}]}],
    "weights": [0.25, 0], "extras": {"targetNames": ["Brow", "Smile"]}}]})";

const std::string kGrin = R"(ANIMATION = {"duration_frames": 30, "poses": {
    "a": {"frame": 0, "morphs": {"happy": 0}}, "b": {"frame": 30, "morphs": {"happy": 1}}}})";

TEST_CASE("a clip gives the weights of the rig's morph targets") {
    const api::Clip clip = api::compile(kGrin, {.rig_bytes = kFaceRig}).clip();
    REQUIRE(clip.morphs().size() == 2);
    CHECK(clip.morphs()[1].name == "Smile");
    CHECK(clip.morphs()[1].target == 1);
    CHECK(clip.morphs()[1].bone == clip.find_bone("face"));
    CHECK(clip.sample_morphs(0.5) == std::vector{0.25, 0.5});
    CHECK(clip.sample_morphs(9) == std::vector{0.25, 1.0});
}

TEST_CASE("C gets the same weights") {
    animspec_options* options = animspec_options_new();
    animspec_options_set_rig_bytes(options, kFaceRig.data(), kFaceRig.size());
    animspec_compilation* compilation = animspec_compile(kGrin.data(), kGrin.size(), options);
    animspec_clip* clip = animspec_clip_new(compilation, nullptr, nullptr, 0);
    REQUIRE(animspec_clip_morph_count(clip) == 2);
    CHECK(animspec_clip_morph(clip, 0)->default_weight == 0.25);
    CHECK(animspec_clip_morph(clip, 2) == nullptr);
    std::array<double, 2> weights{};
    CHECK_FALSE(animspec_clip_sample_morphs(clip, 0.5, weights.data(), 1));
    CHECK(animspec_clip_sample_morphs(clip, 0.5, weights.data(), 2));
    CHECK(weights == std::array{0.25, 0.5});
    CHECK(animspec_compilation_vrma(compilation, nullptr, nullptr, 0) == 0);
    animspec_clip_free(clip);
    animspec_compilation_free(compilation);
    animspec_options_free(options);
}

TEST_CASE("a humanoid's clip can be had as a VRM Animation") {
    const std::string bytes = api::compile(kGrin).vrma();
    CHECK(bytes.find(R"("preset":{"happy")") != std::string::npos);
    CHECK_THROWS_AS(api::compile(kGrin, {.rig_bytes = kFaceRig}).vrma(), api::Error);

    animspec_compilation* compilation = animspec_compile(kGrin.data(), kGrin.size(), nullptr);
    std::string copy(animspec_compilation_vrma(compilation, nullptr, nullptr, 0), '\0');
    animspec_compilation_vrma(compilation, nullptr, copy.data(), copy.size());
    CHECK(copy == bytes);
    animspec_compilation_free(compilation);
}

}  // namespace
}  // namespace animspec::test
