#include "base/codec.hpp"

#include <cmath>

#include "support/catch.hpp"

namespace animspec::test {
namespace {

struct Lamp {
    int watts = 0;
    bool lit = false;
    std::vector<double> levels;
    int facing = 0;
};

struct DecodedLamp {
    Lamp lamp;
    std::vector<Diagnostic> findings;
    bool usable = false;
};

DecodedLamp decode_lamp(Value::Dict entries) {
    using namespace codec;
    const Codec<Lamp> table = record<Lamp>(
        "a lamp",
        {
            field("watts", &Lamp::watts, integer("watts", Range::positive(100)), "Its power.").required(),
            field("lit", &Lamp::lit, flag(), "Whether it is on.").alias("on"),
            field("levels", &Lamp::levels, list(number()), "Its dimmer's steps."),
            field("facing", &Lamp::facing, choice<int>({{"Z", 1}, {"-Z", -1}}), "Where it shines."),
        });
    const Value value(std::move(entries));
    Diagnostics diagnostics;
    DecodedLamp decoded;
    decoded.usable = table.read({value, Origin() / "LAMP", diagnostics}, decoded.lamp);
    decoded.findings = diagnostics.items();
    return decoded;
}

}  // namespace

TEST_CASE("a record reads aliases and whole floats, and skips remarks and None") {
    const DecodedLamp decoded = decode_lamp({{"watts", 60.0},
                                             {"on", true},
                                             {"facing", "-z"},
                                             {"levels", Value()},
                                             {"_why", 1},
                                             {"description", "warm"}});
    CHECK(decoded.findings.empty());
    CHECK(decoded.lamp.watts == 60);
    CHECK(decoded.lamp.lit);
    CHECK(decoded.lamp.facing == -1);
}

TEST_CASE("a misspelt required key is one mistake, with a suggestion") {
    const DecodedLamp decoded = decode_lamp({{"wats", 60}});
    CHECK_FALSE(decoded.usable);
    REQUIRE(decoded.findings.size() == 1);
    CHECK(decoded.findings[0].code == Code::UnknownKey);
    CHECK(decoded.findings[0].origin.points_at_key());
    CHECK_THAT(decoded.findings[0].help, has_text("did you mean \"watts\""));
}

TEST_CASE("a number of the wrong kind or size is refused") {
    for (const Value& watts : Value::List{0, 101, 1.5, true, "many", std::nan(""), Value()}) {
        CAPTURE(watts.describe());
        const DecodedLamp decoded = decode_lamp({{"watts", watts}});
        CHECK_FALSE(decoded.usable);
        REQUIRE(decoded.findings.size() == 1);
        CHECK(decoded.findings[0].code == Code::InvalidValue);
    }
}

TEST_CASE("every independent mistake is reported at its own place") {
    const DecodedLamp decoded = decode_lamp(
        {{"watts", 60}, {"levels", Value::List{1, "dim", 1e12, 3}}, {"lit", true}, {"on", false}});
    CHECK(decoded.lamp.levels == std::vector<double>{1, 3});
    REQUIRE(decoded.findings.size() == 3);
    CHECK(decoded.findings[0].origin.steps() == std::vector<Origin::Step>{"LAMP", "levels", std::size_t{1}});
    CHECK(decoded.findings[1].code == Code::LimitExceeded);
    CHECK_THAT(decoded.findings[2].message, has_text("repeats"));
}

}  // namespace animspec::test
