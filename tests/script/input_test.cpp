#include "script/running.hpp"

namespace animspec::test {
namespace {

using namespace std::string_literals;

Diagnostics findings_in_text(const std::string& text) {
    Diagnostics found;
    script::check_source({"clip.spec.py", text}, found);
    return found;
}

}  // namespace

TEST_CASE("a repeated key is reported at the second, with its origin") {
    const Diagnostics found = findings_in_text("ANIMATIONS = [{}, {\n'a': 1,\n\"a\": 2}]");
    REQUIRE(found.items().size() == 1);
    const Diagnostic& repeat = found.items().front();
    CHECK(repeat.code == Code::DuplicateKey);
    CHECK(repeat.span.line == 3);
    CHECK_THAT(repeat.message, has_text("line 2"));
    CHECK(repeat.origin.steps() == (Origin() / "ANIMATIONS" / std::size_t{1} / "a").steps());
    CHECK(findings_in_text("A = {1: {'a': 1}, '1': {'a': 1}, f(): 1, f(): 2, **{1: 2}}").items().empty());
}

TEST_CASE("text with one meaning is accepted") {
    const std::string text = GENERATE(
        as<std::string>{}, "# coding: mac_roman\nANIMATION = ['\x8E', -1]",
        "#!/usr/bin/python\r\n# -*- coding: latin-1 -*-\r\nANIMATION = ['\xE9', -1]",
        "\xEF\xBB\xBF# coding=UTF-8\nANIMATION = ['é', -1]",
        "# coding: windows-1252\nANIMATION = [\x93\xE9\x94,\xA0\x96"
        "1]",
        "Here's (one):\n```python\nANIMATION = ['é', -1]\n```\nRun:\n```sh\nmake\n```",
        "ANIMATION = ['é', -1]\n```", "'''\n```\nx\n```\n'''\nANIMATION = ['é', -1]",
        "  if True:\n    ANIMATION = [\n'é', -1]\n\x1A", "“““Doc.”””\nANIMATION\u00A0=\u200B [‘é’, −1] # “");
    INFO(text);
    const script::Limits limits = GENERATE(script::Limits{}, kInCPython);
    CHECK(*globals_of({}, text, limits).find("ANIMATION") == Value(Value::List{"é", -1}));
}

TEST_CASE("typography within strings stays") {
    CHECK(animation_of("ANIMATION = ['“a” −\u00A0', ‘it’s’]") == Value(Value::List{"“a” −\u00A0", "it’s"}));
}

TEST_CASE("a coding line is obeyed as Python obeys it") {
    CHECK(animation_of("# coding: cp1251\nANIMATION = '\xF8\xE0\xE3'") == Value("шаг"));
    CHECK(animation_of("# coding: shift_jis\nANIMATION = '\x95\x5C\\n'") == Value("表\n"));
    CHECK(animation_of("# coding: latin-1\nANIMATION = 'é'") == Value("Ã©"));
}

TEST_CASE("no encoding is guessed") {
    const auto [text, line, words] = GENERATE(table<std::string, int, std::string>({
        {"x = 1\nANIMATION = '\xF8\xE0\xE3'", 2, "# coding: "},
        {"x = 1\n# coding: cp1251\nANIMATION = '\xF8'", 3, "not UTF-8"},
        {"# coding: ascii\nANIMATION = 'é'", 2, "not text in \"ascii\""},
        {"# coding: runes\nANIMATION = 'é'", 1, "no known encoding"},
        {"\xEF\xBB\xBF# coding: cp1251\nANIMATION = 'é'", 1, "remove that line"},
        {"\xFF\xFEx\0=\0"s, 1, "UTF-16"},
        {"x\0=\0"s, 1, "UTF-16"},
    }));
    INFO(text);
    const Diagnostic found = failure_of(text);
    CHECK(found.span.line == line);
    CHECK_THAT(found.message + found.help, has_text(words) && has_text("UTF-8"));
}

TEST_CASE("a slip is named on its own line") {
    const auto [text, line, words] = GENERATE(table<std::string, int, std::string>({
        {"Prose.\n```\nx = 1\n1 / 0\n```", 4, "ZeroDivisionError"},
        {"```py\nx = 1\n```\n```py\nx = 2\n```", 1, "Markdown"},
        {"A = {'a': true,\n'b': null}", 1, "None on line 2"},
        {"{'a': true}", 1, "ANIMATION = "},
        {"# Walk\n{'a': 1}", 2, "ANIMATION = "},
        {"A = {'a': 4 // 2,\n// it's b\n'b': 1}", 2, "write #"},
        {"A = {\n'a': 45°}", 2, "degree sign"},
        {"A = {'a': 'x'\n'b': 1}", 1, "comma is missing"},
        {"A = [{\n'a': 1}\n{'b': 1}]", 2, "comma is missing"},
        {"A = [\n[0, 1]\n[2, 3]]", 2, "comma is missing"},
        {"A = {\"a”: 1}", 1, "straight quotes"},
        {"ANIMATION = {\n},", 2, "tuple"},
        {"A = {\x1B[31m'a'\x1B[0m: 1}", 1, "colour codes"},
        {"import bpy", 1, "without Blender"},
        {"import numpy as np", 1, "math module"},
        {"version https://git-lfs.github.com/spec/v1\n", 1, "git lfs pull"},
        {"{\\rtf1 x}", 1, "RTF"},
        {"\x89PNG\r\n\x1A\n\0\0"s, 1, "binary file"},
    }));
    INFO(text);
    const Diagnostic found = failure_of(text);
    CHECK(found.span.line == line);
    CHECK_THAT(found.message + found.help, has_text(words));
}

TEST_CASE("an error lists the user's calls and no others") {
    const Scratch folder;
    const Path module =
        folder.write("shared.py", "import json\ndef a():\n    json.loads('{')\ndef b():\n    a()");
    CHECK(failure_of("import shared\nshared.b()", {}, folder).help ==
          "called from " + module.string() + ":5, from " + (folder / "clip.spec.py").string() + ":2");
}

}  // namespace animspec::test
