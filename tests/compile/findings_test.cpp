#include "compile/findings.hpp"

#include "support/specs.hpp"

namespace animspec::test {

TEST_CASE("levels raise and silence warnings, and leave errors alone") {
    Diagnostics found;
    for (const Code code : {Code::FootSlide, Code::PosePop, Code::UnknownBone}) found.add({code, "found"});
    apply_levels({{Code::FootSlide, Severity::Error},
                  {Code::PosePop, std::nullopt},
                  {Code::UnknownBone, std::nullopt}},
                 found);
    CHECK(found.count(Severity::Error) == 2);
    CHECK_FALSE(found.has(Code::PosePop));
}

TEST_CASE("whatever is thrown becomes a finding in the file at hand") {
    Diagnostics found;
    capture_failure("a.glb", found, [] { throw std::bad_alloc(); });
    CHECK(found.items().at(0).code == Code::LimitExceeded);
    CHECK(found.items().at(0).span.file == "a.glb");
}

}  // namespace animspec::test
