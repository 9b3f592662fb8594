#include "base/code.hpp"

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("every code is found by its own name") {
    for (const Code code : all_codes()) CHECK(code_named(name_of(code)) == code);
    CHECK_FALSE(code_named("no-such-code"));
}

TEST_CASE("codes keep their published names and severities") {
    CHECK(name_of(Code::UnknownBone) == "unknown-bone");
    CHECK(default_severity(Code::WriteFailed) == Severity::Error);
    CHECK(default_severity(Code::FootSlide) == Severity::Warning);
    CHECK(default_severity(Code::KeyNotUsed) == Severity::Note);
}

}  // namespace animspec::test
