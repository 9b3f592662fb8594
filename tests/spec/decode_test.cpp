#include "support/specs.hpp"

namespace animspec::test {
namespace {

struct Decoded {
    Diagnostics diagnostics;
    std::vector<Spec> specs;

    explicit Decoded(const std::string& text) : specs(decode_specs(evaluated(text), "file", diagnostics)) {}
};

std::string said_about(const std::string& keys, Code code) {
    return said(Decoded(spec_text(keys)).diagnostics, code);
}

}  // namespace

TEST_CASE("a clip is found under each of its names, wrapped or not") {
    for (const char* text : {"ANIMATION = {'duration_frames': 12.0}",
                             "MOTION = {'animation': {'duration_frames': 12, 'loop': None}}",
                             "ANIMATION = {'duration_frames': 12, '_animation_notes': {'by': 'me'}}",
                             "ANIMATIONS = [{'duration_frames': 12, '_note': print, 'description': 'x'}]"}) {
        const Decoded decoded(text);
        CHECK(all_said(decoded.diagnostics).empty());
        CHECK(decoded.specs.at(0).duration_frames->value == 12);
        CHECK(decoded.specs.at(0).name.value == "file");
    }
    CHECK_THAT(said(Decoded("ANIMATON = {}").diagnostics, Code::NoAnimation), has_text("rename ANIMATON"));
    CHECK_THAT(said(Decoded("ANIMATIONS = [{'duration_frames': 1}] * 2").diagnostics, Code::InvalidValue),
               has_text("two clips"));
    CHECK_THAT(said(Decoded("ANIMATION = {'animation': {'duration_frames': 1}, 'loop': True}").diagnostics,
                    Code::UnknownKey),
               has_text("move it inside"));
}

TEST_CASE("poses with frames become phases") {
    const std::string poses =
        "poses={'b': {'frame': 20, 'bones': {'Hips': {'position': [0, 0, 1]}}}, 'a': {'frame': 5, 'bones': "
        "{}}}";
    for (const char* phases : {"", ", phases=['a', 'b']"}) {
        const Spec spec = Decoded(spec_text(poses + phases)).specs.at(0);
        REQUIRE(spec.phases.size() == 2);
        CHECK(spec.phases[0].first() == 5);
        CHECK(spec.phases[1].pose->value == "b");
        CHECK(spec.poses.at(spec.poses.at(0).name.value == "b" ? 0 : 1)
                  .value.bones.at(0)
                  .pose.location->at(2) == 1);
    }
}

TEST_CASE("a misspelt word is an error that suggests the right one") {
    CHECK_THAT(said_about("procedural_layer=[]", Code::UnknownKey), has_text("\"procedural_layers\"?"));
    CHECK_THAT(said_about("**keyed((0, {'Head': {'ptich': 1}}))", Code::UnknownKey), has_text("\"pitch\"?"));
    CHECK_THAT(said_about("**keyed((0, {}), curve='ease_inuot')", Code::InvalidValue),
               has_text("\"ease_in_out\"?"));
    CHECK_THAT(said_about("poses={'hit': {}}, phases=[dict(frames=[0, 1], pose='hti')]", Code::UnknownPose),
               has_text("\"hit\"?"));
}

TEST_CASE("values that mean nothing are refused") {
    for (const char* keys :
         {"name='a/b'", "name='..'", "fps=0", "duration_frames=7.5", "phases=[dict(frames=[9, 3])]",
          "phases=[dict(name='x')]", "**keyed((0, {}), curve=[2, 0, 1, 1])",
          "**keyed((0, {'Head': {'location': [0, 1]}}))", "**keyed((0, {'Head': 5}))",
          "procedural_layers=[dict(type='sway', target='Head', axis='all')]", "rig='a', skeleton='b'",
          "procedural_layers=[dict(type='sway', target='Head', amplitude=1, amplitude_deg=1)]"}) {
        INFO(keys);
        CHECK(Decoded(spec_text(keys)).diagnostics.count(Severity::Error) == 1);
    }
}

TEST_CASE("a cycle of poses is reported with its path") {
    CHECK_THAT(said_about("poses={'a': {'base': 'b'}, 'b': {'mirror': 'a'}}", Code::InvalidValue),
               has_text(R"("a" -> "b" -> "a")"));
}

TEST_CASE("what has no effect gets a note") {
    CHECK_THAT(said_about("save_blend=True", Code::KeyNotUsed), has_text(".blend"));
    CHECK_THAT(
        said_about("procedural_layers=[dict(type='bob', target='Hips', axis='pitch')]", Code::KeyNotUsed),
        has_text("\"axis\""));
    CHECK_THAT(said_about("poses={'spare': {}}", Code::UnusedPose), has_text("\"spare\""));
}

}  // namespace animspec::test
