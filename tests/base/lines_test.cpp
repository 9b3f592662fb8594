#include "base/lines.hpp"

#include "base/report.hpp"
#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a span in a long line counts characters, and keeps only what is shown") {
    const int before = GENERATE(0, 119, 120, 127, 128, 5000);
    std::string text = "first\r\n";
    for (int i = 0; i < before; ++i) text += i % 2 == 0 ? "é" : "骨";
    const std::size_t at = text.size();
    text += "wörd" + std::string(5000, ' ') + "\nlast";
    const SourceSpan span = Lines("a.py", text).span(at, at + 5);
    CHECK(span.line == 2);
    CHECK(span.column == before + 1);
    CHECK(span.length == 4);
    CHECK(span.excerpt.size() < 4 * kWidestExcerpt);
    CHECK(span.excerpt.substr(bytes_in_characters(span.excerpt, span.column - span.excerpt_column), 5) ==
          "wörd");
    CHECK_THAT(to_text({.span = span}), has_text("...\n") && has_text(" ^^^^\n"));
}

TEST_CASE("a line's text has no line end") {
    const Lines lines("a.py", "one\r\n\nthree");
    CHECK(lines.text_of(1) == "one");
    CHECK(lines.text_of(2).empty());
    CHECK(lines.text_of(3) == "three");
    CHECK(lines.span_at(9, 500, 1).excerpt.empty());
}

}  // namespace animspec::test
