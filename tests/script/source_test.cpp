#include <array>

#include "base/hash.hpp"
#include "script/running.hpp"
#include "script/text/tokenizer.hpp"

namespace animspec::test {
namespace {

const Origin kRoot = Origin() / "A";

SourceSpan span_of(const std::string& text, const Origin& origin) {
    Diagnostics diagnostics;
    diagnostics.add(Code::InvalidValue, origin, "wrong");
    script::locate({"clip.spec.py", text}, diagnostics);
    return diagnostics.items().front().span;
}

std::string text_at(const std::string& text, const Origin& origin) {
    return underlined(span_of(text, origin));
}

}  // namespace

TEST_CASE("a source loses its byte order mark and foreign line ends") {
    const Scratch folder;
    CHECK(read_source(folder.write("a.py", "\xEF\xBB\xBFx\r\ny\rz\r")).text == "x\ny\nz\n");
}

TEST_CASE("a file that is not text is refused with the place") {
    const Scratch folder;
    const std::string bad = std::string(1, '\0');
    const Diagnostic found = failure_from([&] { read_source(folder.write("a.py", "x\ny = " + bad)); });
    CHECK(found.code == Code::PythonError);
    CHECK(found.span.line == 2);
    CHECK(found.span.column == 5);
}

TEST_CASE("a missing spec is named") {
    const Scratch folder;
    const Diagnostic found = failure_from([&] { read_source(folder / "gone.py"); });
    CHECK(found.code == Code::NoAnimation);
    CHECK(found.span.file == (folder / "gone.py").string());
}

TEST_CASE("the tokenizer knows where strings and numbers end") {
    std::vector<std::string_view> texts;
    for (const auto& token : script::tokenize("x **= Rb'\\'#' '''a'\n''' \\\n 1e-3-0xE-.5 # (\n[\n]"))
        texts.push_back(token.text);
    CHECK(texts == std::vector<std::string_view>{"x", "**=", "Rb'\\'#'", "'''a'\n'''", "1e-3", "-", "0xE",
                                                 "-", ".5", "\n", "[", "]"});
}

TEST_CASE("a span counts characters and stays on one line") {
    const std::string text = "# A = {\nA: dict = {\n  'é': 1, 'bône': [\n  2]}";
    const SourceSpan key = span_of(text, (kRoot / "bône").key());
    CHECK(std::array{key.line, key.column, key.length} == std::array{3, 11, 6});
    CHECK(key.excerpt == "  'é': 1, 'bône': [");
    CHECK(span_of(text, kRoot / "bône").length == 1);
    CHECK(span_of(text, kRoot / "bône" / std::size_t{0}).line == 4);
}

TEST_CASE("a value is found however it is written") {
    const std::string text = GENERATE(
        "A = {'k': 1, 'k': 42}", "P = 1\nP = {'k': 42}\nA = P\nP = {'k': 2}", "A = dict(j=1, k=42)",
        "A = dict({'k': 42}, j=1)", "P = {'k': 42}\nA = {'k': 1, **P, **other()}",
        "P = {'k': 1}\nA = {**P, 'k': 42}", "A = {'k': 1}; A['k'] = 42", "P = {}\nA = P\nP['k'] = 42",
        "A = {'k': 42}\ndef f():\n    A = {'k': 1}", "if x: A = B = ({'' \"\\x6b\": (42)})",
        "K = 'k'\nA = {K: 42}", "A = {'k': 42}\nA = {**A, 'j': lambda a: 1}");
    INFO(text);
    CHECK(text_at(text, kRoot / "k") == "42");
}

TEST_CASE("a computed value points at the nearest enclosing source") {
    const Origin second = kRoot / "k" / std::size_t{1};
    CHECK(text_at("A = {'k': (1, 2 + 3)}", second) == "2 + 3");
    CHECK(text_at("A = {'k': make(1, 2)}", second) == "make(1, 2)");
    CHECK(text_at("A = {'k': [*x, 2]}", second) == "[*x, 2]");
    CHECK(text_at("A = {'k': [a for a, b in x]}", second) == "[a for a, b in x]");
    CHECK(text_at("A = {'k': [1, 2] + x}", second) == "[1, 2] + x");
    CHECK(text_at("A = {'j': 1}", second.key()) == "{'j': 1}");
}

TEST_CASE("a value that is added later points at the addition") {
    const std::string text = GENERATE("A = {'k': [0]}\nA['k'].append({'v': 42})\nA['k'].append({'v': 2})",
                                      "L = []\nfor i in x:\n    L.append({'v': 42})\nA = {'k': L}",
                                      "A = {'k': 1}\nA.update({'k': [0, {'v': 42}]})",
                                      "A = {}\nA.update(k=[0, {'v': 42}])\nA.update(j=1)",
                                      "A = {}\nfor n in x:\n    A[n] = [0, {'v': 42}]",
                                      "A = {'k': [0, {'v': 42}]}\nfor n in x: A[n] = [0, {'v': 1}]");
    INFO(text);
    CHECK(text_at(text, kRoot / "k" / std::size_t{1} / "v") == "42");
}

TEST_CASE("an empty origin gives the file's first line") {
    const SourceSpan span = span_of("x = 1\nA = 2", {});
    CHECK(span.file == "clip.spec.py");
    CHECK(span.line == 1);
}

TEST_CASE("any text gives a span inside it") {
    constexpr std::array pieces{"A", "A = ", "{", "}", "[",          "]",         "(",     ")",  "'k'",
                                "'", "'''",  ":", ",", "**",         "dict",      "\n",    "\\", "=",
                                ";", "if ",  "0", "#", "A = {'k': ", "A['k'] = ", "dict(", "''"};
    std::uint64_t state = 0;
    for (int round = 0; round < 20000; ++round) {
        std::string text = "A = ";
        for (int count = round % 12; count > 0; --count) text += pieces[mix_bits(++state) % pieces.size()];
        const SourceSpan span = span_of(text, kRoot / "k" / std::size_t{0});
        if (span.line < 1 || static_cast<std::size_t>(span.column) > span.excerpt.size() + 1) FAIL(text);
    }
    CHECK(span_of("\nA = " + std::string(20000, '(') + "1" + std::string(20000, ')'), kRoot / "k").line == 2);
}

}  // namespace animspec::test
