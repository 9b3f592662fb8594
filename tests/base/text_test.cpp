#include "base/text.hpp"

#include "base/json.hpp"
#include "base/spelling.hpp"
#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("quoted text cannot drive a terminal or flood it") {
    CHECK(in_quotes("é\x1b[2J\xff") == R"("é\x1b[2J\xff")");
    CHECK(in_quotes(std::string(10000, 'a')).size() < 400);
}

TEST_CASE("numbers lose trailing zeros and the sign of zero") {
    CHECK(format_number(1.5) == "1.5");
    CHECK(format_number(100) == "100");
    CHECK(format_number(100, 0) == "100");
    CHECK(format_number(-0.0001) == "0");
    CHECK(format_number(1e300) == "1e+300");
}

TEST_CASE("only valid UTF-8 has a character length") {
    CHECK(utf8_character_length("€uro") == 3);
    CHECK(utf8_character_length("\xf0\x9f\x98\x80") == 4);
    for (const char* bad : {"", "\x80", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80"})
        CHECK(utf8_character_length(bad) == 0);
}

TEST_CASE("C1 controls, marks of direction and stray bytes never reach a terminal") {
    const std::string text = "a\xC2\x9B" + std::string{'\xE2', '\x80', '\xAE'} + "\x9B\xE2\x80\x8F骨";
    CHECK(printable(text) == "a    骨");
    CHECK(in_quotes(text) == R"("a\x9b\u202e\x9b\u200f骨")");
    CHECK(to_json(text) == R"("a\u009b\u202e�\u200f骨")");
}

}  // namespace animspec::test
