#include "lint/lint.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {
namespace {

std::vector<Diagnostic> intrusions(const std::string& keys, const Model& model = builtin_model()) {
    BakedSpec take(keys, model);
    take.pose(0);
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

TEST_CASE("a prop in the body is named") {
    const std::vector<Diagnostic> found = intrusions(
        "props=dict(crate=dict(size=[0.6, 0.6, 0.6], held_by='HandR')), ik_hints=dict(body='none')");
    REQUIRE_FALSE(found.empty());
    CHECK_THAT(found[0].message, has_text(R"("HandR" holds "crate", which goes)"));
}

TEST_CASE("a prop in a hand with fingers goes round the body") {
    const std::string run =
        "duration_frames=22, loop=True, gait=dict(type='run', speed=4), props=dict(staff=dict(size=[0.04, "
        "0.04, 0.9], held_by='HandR'))";
    CHECK_FALSE(intrusions(run + ", ik_hints=dict(body='none')").empty());
    CHECK(intrusions(run).empty());
}

TEST_CASE("a prop that is grabbed counts while it is carried") {
    const auto carried_to = [](const std::string& place) {
        return intrusions(
            "ik_hints=dict(hands='target_position'), props=dict(box=dict(size=[0.3, 0.2, 0.2], at=[0.15, "
            "0.5, 1.2])),"
            "phases=[dict(frames=[0, 60], ik_targets=dict(ik_hand_R=[dict(frame=0, ikfk=0), dict(frame=20, "
            "grab='box'),"
            "dict(frame=40, location=" +
            place + ")]))]");
    };
    CHECK(carried_to("[0.3, 0.4, 1.3]").empty());
    const std::vector<Diagnostic> found = carried_to("[0.25, 0.05, 1.2]");
    REQUIRE(found.size() == 1);
    CHECK_THAT(found[0].message, has_text(R"(holds "box", which goes)"));
    CHECK(found[0].fact->first_frame > 20);
    CHECK(found[0].fact->last_frame == 60);
}

TEST_CASE("legs that cross through each other are reported once") {
    CHECK(intrusions("**keyed((0, {'UpperLegL': dict(roll=22)}))").size() == 1);
    CHECK(intrusions("**keyed((0, {'UpperLegL': dict(pitch=35, roll=22)}))").empty());
}

}  // namespace animspec::test
