#include "spec/character.hpp"

#include "support/catch.hpp"

namespace animspec {
namespace {

Value character_entry(const char* name, Value parent, Value::List head = {0, 0, 0},
                      Value::List tail = {0, 0, 1}) {
    return Value::Dict{
        {"bone", name}, {"parent", std::move(parent)}, {"head", std::move(head)}, {"tail", std::move(tail)}};
}

Value mirror_entry(const char* name, const char* source) {
    return Value::Dict{{"bone", name}, {"mirror", source}};
}

Value character_globals(Value::List skeleton, const char* variable = "SPEC") {
    const Value character =
        Value::Dict{{"name", "imp"}, {"tri_budget", 300}, {"skeleton", std::move(skeleton)}};
    return Value::Dict{{variable, Value::Dict{{"character", character}}}};
}

Diagnostic character_error(const Value& globals) {
    Diagnostics diagnostics;
    CHECK_FALSE(decode_character(globals, diagnostics));
    REQUIRE(diagnostics.items().size() == 1);
    return diagnostics.items().front();
}

std::vector<Origin::Step> skeleton_key(std::size_t entry, const char* key) {
    return {"SPEC", "character", "skeleton", entry, key};
}

TEST_CASE("a character's entries may come in any order, and mirrors follow their own side") {
    Diagnostics diagnostics;
    const Mannequin rig =
        decode_character(
            character_globals({mirror_entry("hand_R", "hand_L"),
                               character_entry("hand_L", "arm_L", {-0.5, 0.1, 1}, {-0.6, 0.2, 0.9}),
                               mirror_entry("arm_R", "arm_L"),
                               character_entry("arm_L", "body", {-0.2, 0, 1}, {-0.5, 0.1, 1}),
                               character_entry("body", {})}),
            diagnostics)
            .value();
    CHECK(diagnostics.items().empty());
    CHECK(rig.name == "imp");
    CHECK(rig.forward == Vec3(0, 0, -1));
    CHECK_FALSE(rig.surfaces.empty());
    const Skeleton& skeleton = rig.skeleton;
    REQUIRE(skeleton.size() == 5);
    CHECK(skeleton[2].name == "hand_R");
    CHECK(skeleton[skeleton.parent(2)].name == "arm_R");
    CHECK(skeleton[skeleton.parent(1)].name == "body");
    CHECK((skeleton.rest_position(2) - Vec3(0.5, 1, -0.1)).norm() < 1e-12);
    CHECK((skeleton.rest_world()[2].point_to_world(skeleton[2].tail.value()) - Vec3(0.6, 0.9, -0.2)).norm() <
          1e-12);
}

TEST_CASE("a mirrored bone finds its parent's twin by name") {
    const std::vector<std::array<const char*, 2>> pairs{{"leg_L", "leg_R"},         {"leg_l", "leg_r"},
                                                        {"leg.L", "leg.R"},         {"LeftLeg", "RightLeg"},
                                                        {"LowerLegR", "LowerLegL"}, {"l_leg", "r_leg"}};
    for (const auto& pair : pairs) {
        Diagnostics diagnostics;
        const Value globals =
            character_globals({character_entry(pair[0], {}), character_entry(pair[1], {}),
                               character_entry("one", pair[0]), mirror_entry("other", "one")});
        const Skeleton skeleton = decode_character(globals, diagnostics).value().skeleton;
        CHECK(skeleton[3].name == "other");
        CHECK(skeleton[skeleton.parent(3)].name == pair[1]);
    }
}

TEST_CASE("an unknown parent or mirror gets a place and a suggestion") {
    const Diagnostic parent =
        character_error(character_globals({character_entry("spine", {}), character_entry("head", "spien")}));
    CHECK(parent.code == Code::UnknownBone);
    CHECK(parent.origin.steps() == skeleton_key(1, "parent"));
    CHECK_THAT(parent.help, test::has_text(R"(did you mean "spine")"));
    const Diagnostic mirror =
        character_error(character_globals({character_entry("wing_L", {}), mirror_entry("fin", "wng_L")}));
    CHECK(mirror.origin.steps() == skeleton_key(1, "mirror"));
    CHECK_THAT(mirror.help, test::has_text(R"(did you mean "wing_L")"));
}

TEST_CASE("a character that is no tree of real bones is refused") {
    const auto message = [](Value::List skeleton) {
        return character_error(character_globals(std::move(skeleton))).message;
    };
    CHECK_THAT(message({character_entry("c", "a"), character_entry("a", "b"), character_entry("b", "a")}),
               test::has_text(R"(hangs from itself: "a" -> "b" -> "a")"));
    CHECK_THAT(message({mirror_entry("a", "b"), mirror_entry("b", "a")}), test::has_text("mirrors itself"));
    CHECK_THAT(message({character_entry("a", {}), character_entry("a", {})}), test::has_text("two bones"));
    CHECK_THAT(message({character_entry("a", {}, {0, 0, 1}), mirror_entry("b", "a")}),
               test::has_text("no length"));
    CHECK_THAT(message({character_entry("a", {}), Value::Dict{{"bone", "b"}}}),
               test::has_text(R"(needs "head")"));
    CHECK_THAT(message({}), test::has_text("no bones"));
}

TEST_CASE("a character file must set SPEC") {
    CHECK(character_error(Value::Dict{}).code == Code::InvalidRig);
    CHECK_THAT(character_error(character_globals({}, "SPECS")).help, test::has_text(R"(rename "SPECS")"));
}

}  // namespace
}  // namespace animspec
