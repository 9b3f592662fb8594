#include "export/reduce.hpp"
#include "lint/lint.hpp"
#include "support/ik.hpp"

namespace animspec::test {
namespace {

const std::string kOnItsFeet = "ik_hints=dict(feet='ground_contact', hands='target_position'), ";
const std::string kOnNothing = "{'Hips': dict(location=[0, -0.45, -0.25])}";
const std::string kOnAChair = "{'Hips': dict(location=[0, -0.42, -0.43])}";
const std::string kAgainstAWall = "{'Hips': dict(pitch=25, location=[0, 0.35, -0.1])}";

std::string holding(const std::string& pose) {
    return "**keyed((0, " + pose + "))";
}

std::optional<Diagnostic> imbalance_among(const Diagnostics& diagnostics) {
    const auto found = std::ranges::find(diagnostics.items(), Code::OffBalance, &Diagnostic::code);
    return found == diagnostics.items().end() ? std::nullopt : std::optional(*found);
}

std::optional<Diagnostic> imbalance(const std::string& keys, const Model& model = builtin_model()) {
    BakedSpec take(keys, model);
    take.pose(0);
    lint::check_motion(take.spec, take.program, take.baked, {}, take.diagnostics);
    return imbalance_among(take.diagnostics);
}

std::optional<Diagnostic> imbalance_as_a_file(const std::string& keys) {
    const BakedSpec take(keys);
    const Skeleton& skeleton = take.rig->skeleton();
    Diagnostics found;
    lint::check_clip(
        *take.rig,
        {"clip", reduce(skeleton, take.baked.clip, moving_channels(skeleton, take.baked.clip), {})}, {},
        found);
    return imbalance_among(found);
}

}  // namespace

TEST_CASE("a pose that is held off balance is traced to its hips, and the help mends it") {
    for (const Model& model : varied_humanoids()) {
        for (const auto& [pose, side] : {std::pair{kOnNothing, "behind"},
                                         {"{'Hips': dict(location=[0.4, 0, -0.15])}", "to the right of"}}) {
            const std::string scaled = kOnItsFeet + "conventions=dict(hip_height=1), ";
            const std::optional<Diagnostic> finding = imbalance(scaled + holding(pose), model);
            REQUIRE(finding);
            CHECK_THAT(finding->message, has_text(side));
            CHECK(finding->origin.steps() == std::vector<Origin::Step>{"ANIMATION", "poses", "p0", "Hips"});
            const std::size_t start = finding->help.find("\"Hips\"");
            const std::string mended = finding->help.substr(start, finding->help.find('}') + 1 - start);
            CHECK_FALSE(imbalance(scaled + holding(std::string("{").append(mended).append("}")), model));
        }
    }
}

TEST_CASE("a squat, a passing pose, flight and kneeling are in balance") {
    CHECK_FALSE(
        imbalance(kOnItsFeet +
                  holding("{'Hips': dict(pitch=30, location=[0, -0.15, -0.25]), 'Spine': dict(pitch=15)}")));
    CHECK_FALSE(imbalance(kOnItsFeet + "**keyed((0, {}), (15, " + kOnNothing + "), (30, {}))"));
    CHECK_FALSE(imbalance(holding("{'Hips': dict(pitch=60, location=[0, 0, 0.5])}")));
    CHECK_FALSE(imbalance(holding("{'Hips': dict(location=[0, 0, -0.38]), **legs((0, 90), (0, 90))}")));
}

TEST_CASE("a spec states what holds it up, and a finished clip is given the benefit of the doubt") {
    CHECK(imbalance(kOnItsFeet + holding(kOnAChair)));
    CHECK_FALSE(imbalance(kOnItsFeet + "style=dict(intent='sit'), " + holding(kOnAChair)));
    CHECK_FALSE(imbalance_as_a_file(kOnItsFeet + holding(kOnAChair)));
    CHECK(imbalance(kOnItsFeet + holding(kAgainstAWall)));
    CHECK_FALSE(
        imbalance(kOnItsFeet + driving("ik_hand_R=" + path_through({{0.2, 0.95, 1.3}}), kAgainstAWall)));
}

TEST_CASE("hands that only hang hold up no finished clip") {
    CHECK(imbalance_as_a_file(kOnItsFeet + holding(kOnNothing)));
}

}  // namespace animspec::test
