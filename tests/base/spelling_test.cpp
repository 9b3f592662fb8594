#include "base/spelling.hpp"

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a near word is suggested, and otherwise the choices are listed") {
    const std::vector<std::string> keys{"duration_frames", "fps", "loop"};
    CHECK(suggest("lopo", keys, "keys") == R"(did you mean "loop"?)");
    CHECK(nearest_word("DurationFrames", keys) == "duration_frames");
    CHECK(nearest_word("duration", keys) == "duration_frames");
    CHECK(suggest("colour", keys, "keys") == R"(keys are "duration_frames", "fps", "loop")");
    CHECK(suggest("colour", {}, "keys").empty());
}

TEST_CASE("a glossary searches for the first misspelt words, and lists names for the rest") {
    Glossary glossary({"reach", "crouch"});
    CHECK(glossary.index_of("crouch") == 1);
    CHECK_FALSE(glossary.index_of("raech"));
    CHECK(glossary.nearest("raech") == "reach");
    for (int i = 0; i < 100; ++i) glossary.nearest("word" + std::to_string(i));
    CHECK(glossary.nearest("raech") == "reach");
    CHECK(glossary.help_for("cruoch", "poses") == R"(poses are "reach", "crouch")");
}

}  // namespace animspec::test
