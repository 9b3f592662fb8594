#include "lint/lint.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

std::vector<Diagnostic> intrusions(const std::string& keys, const Model& model = builtin_model()) {
    BakedSpec take(keys, model);
    lint::check_motion(take.spec, take.program, take.baked, {}, take.diagnostics);
    std::vector<Diagnostic> found = take.diagnostics.items();
    std::erase_if(found, [](const Diagnostic& item) { return item.code != Code::SelfPenetration; });
    return found;
}

}  // namespace

TEST_CASE("a hand in the head is reported at its pose, with angles that pass") {
    const Model model = GENERATE(builtin_model(), scrambled_humanoid({2, 90, 100}));
    const auto with = [](const std::string& entries) {
        return "**keyed((0, {'UpperArmR': dict(yaw=-90, roll=125), 'LowerArmR': dict(pitch=130), " + entries +
               "}))";
    };
    const std::vector<Diagnostic> found = intrusions(with(""), model);
    REQUIRE(found.size() == 1);
    CHECK_THAT(found[0].message, has_text("Head\" at frames 0 to 60"));
    const std::string& help = found[0].help;
    REQUIRE(help.find(", pose ") != std::string::npos);
    CHECK(intrusions(with(help.substr(help.find(", pose ") + 7)), model).empty());
}

TEST_CASE("legs that cross through each other are reported once") {
    CHECK(intrusions("**keyed((0, {'UpperLegL': dict(roll=22)}))").size() == 1);
    CHECK(intrusions("**keyed((0, {'UpperLegL': dict(pitch=35, roll=22)}))").empty());
}

}  // namespace animspec::test
