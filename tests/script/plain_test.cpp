#include <pthread.h>

#include "script/both_ways.hpp"
#include "script/running.hpp"

namespace animspec::test {
namespace {

std::string repeated(std::string_view piece, int times) {
    std::string text;
    while (times-- > 0) text += piece;
    return text;
}

const script::Limits kNoExec{.exec = script::Limits::Exec::Never};

}  // namespace

TEST_CASE("plain data gives what CPython gives") {
    script::Evaluator evaluator(1);
    for (const std::string& text : std::vector<std::string>{
             "",
             "#!/usr/bin/python3\n# coding: latin-1\n'''é'''\n\n \t# note\nANIMATION = {'é': 'ü'}  # end",
             "ANIMATION = [0, 00, -0, -0.0, 1., .5, 1e3, 1.E-3, 01.5, 1_000, +-+1]",
             "ANIMATION = [5e-324, 9223372036854775807]",
             R"(ANIMATION = ['a' "b", r'\'\d', u'\x41\101\0\u00e9\U0001F600\t\\', '''a''b'c''', """""", ''])",
             "ANIMATION = 'a\\\nb', r'a\\\nb', \\\n '''\n'''",
             "ANIMATION = [(), (1), (1,), ((1, 2)), [], {}, [1,], {'a': None,}, True, False]",
             "ANIMATION = [1 + 2 * 3, (1 + 2) * 3, 7 / 2, -7 // 2, 7 // -2]",
             "ANIMATION = [0 / -5, 0.1 + 0.2, 1 - 2 - 3, 2 * .5]",
             "A = 1; B = 1.0; C = 'c'; D = (1,); E = [1]; F = {}; G = None; H = True;",
             "D = (1,); E = [1]; I = D; J = 1, 2; A = (E);",
             "A, B = 1, (2,)\nA, B = B, A\nANIMATION = [A, B]",
             "A: dict[str, tuple[int, ...]] = {}\nmatch: int = 1\nMOTION: list = [match]",
             "A = {'x': 1, 'y': 2}\nSPEC = {'y': 0, **A, 'z': 3, 'x': 4}",
             "K = 'a'\nANIMATION = {K: 1, 'b': 2, 'a': 3, -1: 4, 1 + 1: 5, '\\x62': 6}",
             "ANIMATION = {" + repeated("'a': 1, 'b': 2, ", 20) + "}",
             "ANIMATION = " + repeated("[", 50) + "1" + repeated("]", 50),
             "ANIMATION = {'a': 1},",
             "A: tuple[int,] = (1,)",
             "A = {1: 2}\nANIMATION = {'3a': 1, '3a': 2}",
             "{'duration_frames': 1}",
         }) {
        INFO(text);
        CHECK(compare_with_cpython({"clip.spec.py", text}, evaluator) == Comparison::Same);
    }
}

TEST_CASE("what is doubtful is left to CPython") {
    const std::string text = GENERATE(values<std::string>({"A = 007",
                                                           "A = 1_",
                                                           "A = 1__0",
                                                           "A = 1._5",
                                                           "A = 1e",
                                                           "A = 1j",
                                                           "A = 1e999",
                                                           "A = 9223372036854775808",
                                                           "A = 9223372036854775807 + 1",
                                                           "A = 1 / 0",
                                                           "A = 9007199254740993 / 3",
                                                           "A = 1e308 * 10",
                                                           "A = -True",
                                                           "A = '\\ud800'",
                                                           "A = '\\x4'",
                                                           "A = '\\777'",
                                                           "A = '\\N{DASH}'",
                                                           "A = '\\U00110000'",
                                                           "A = ur''",
                                                           "A = '\xFF'",
                                                           "# \xFF",
                                                           "A = 'a\rb'",
                                                           std::string("A = 1\n\0", 7),
                                                           "A = 1 \\\n",
                                                           "A = {1: 2, '1': 3}",
                                                           "A = {1: 2, True: 3}",
                                                           "A = {1.0: 2}",
                                                           "A = {**[]}",
                                                           "A = [,]",
                                                           "A = (1]",
                                                           "A = 1;;",
                                                           "None = 1",
                                                           "__debug__ = 1",
                                                           "ª = 1",
                                                           "A == 1",
                                                           "int = 1\nA: int = 1",
                                                           "list: list[int] = 1",
                                                           "A: int[int] = 1",
                                                           "A, B = 1, 2, 3",
                                                           "A, = 1",
                                                           "A = " + repeated("-", 3000) + "1",
                                                           "A = 1" + repeated("+1", 3000),
                                                           "A = " + repeated("(", 3000),
                                                           "A: " + repeated("list[", 3000)}));
    INFO(text.substr(0, 80));
    CHECK(std::holds_alternative<script::Obstacle>(script::read_plain_data(text)));
}

TEST_CASE("names cannot multiply a small file without limit") {
    const auto message_of = [](const std::string& text) { return failure_of(text, kNoExec).message; };
    CHECK_THAT(message_of("A = 0\n" + repeated("A = [A, A]\n", 40)), has_text("500,000 values"));
    CHECK_THAT(message_of("A = 0\n" + repeated("A = [A]\n", 70)), has_text("50 levels"));
    CHECK_THAT(message_of("A = 0\n" + repeated("A = A,\n", 70)), has_text("50 levels"));
    CHECK_THAT(message_of("A = '" + repeated("a", 100'000) + "'\n" + repeated("A = [A, A]\n", 12)),
               has_text("16 MB"));
}

TEST_CASE("the deepest file fits a small thread's stack") {
    const auto read_deepest = [](void* is_refused) -> void* {
        const std::string text = "A = " + repeated(repeated("-", 100) + "[", 49) + "1" + repeated("]", 49);
        *static_cast<bool*>(is_refused) =
            std::holds_alternative<script::Obstacle>(script::read_plain_data(text));
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{256} << 10U);
    pthread_t thread{};
    bool is_refused = false;
    REQUIRE(pthread_create(&thread, &attributes, read_deepest, &is_refused) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    CHECK(is_refused);
}

TEST_CASE("a file that might exhaust CPython's memory is left to it") {
    CHECK_THAT(failure_of("A = [" + repeated("-1,", 170'000) + "]", kNoExec).message,
               has_text("500,000 tokens"));
}

TEST_CASE("plain data starts no interpreter") {
    const script::Limits too_short_for_python{.timeout_seconds = 1e-6, .memory_bytes = 1};
    CHECK(globals_of({}, "\xEF\xBB\xBFMOTION = [\r\n1]\r\n", too_short_for_python) ==
          Value(Value::Dict{{"MOTION", Value::List{1}}}));
}

TEST_CASE("a refusal names the first thing that is not plain data") {
    const auto [text, message, place] = GENERATE(table<std::string, std::string, std::string>({
        {"import math", "an import is not plain data", "import"},
        {"def pose(): pass", "a function is", "def"},
        {"B = [1 for _ in A]", "a loop is", "for"},
        {"B = [{'a': (n, 1)} for n in A]", "a comprehension is", "n"},
        {"B = 0x10", "a number in this notation is", "0x10"},
        {"B = 1e-400", "a number of this size is", "1e-400"},
        {"B: list[int]", "an annotation without a value is", "B"},
        {"B = 10px", "SyntaxError: invalid decimal literal", "10px"},
        {"B = true", "NameError: name 'true' is not defined", "true"},
        {"B = dict(a=1)", "a call to \"dict\" is", "dict"},
        {"B = [LATER]", "the name \"LATER\", which no earlier line assigns, is", "LATER"},
        {"A[0] = 1", "an index is", "["},
        {"A.append(1)", "a method is", "."},
        {"B = 5 % 2", "the operator \"%\" is", "%"},
        {"B = A * 2", "arithmetic on what is not a number is", "*"},
        {"B = f'{A}'", "an f-string is", "f'{A}'"},
        {"B = {1.5, 2}", "a set is", "{"},
        {"B = {'a': 1 'b': 2}", "SyntaxError: a comma is missing", "1"},
        {"B = {'a': 'x' 'b': 2}", "SyntaxError: a comma is missing", "'x'"},
        {"B = [1, // one\n]", "SyntaxError: this is not how a Python comment starts", "//"},
        {"B = {'a': [1}", "SyntaxError: unexpected \"}\"", "}"},
        {"B = {'a': [1],\n", "SyntaxError: '{' was never closed", "{"},
        {"B = 'a", "SyntaxError: unterminated string", "'a"},
        {" B = 1", "SyntaxError: unexpected indent", "B"},
    }));
    INFO(text);
    const Diagnostic found = failure_of("A = [1]\n" + text, kNoExec);
    CHECK(found.code == Code::PythonError);
    CHECK_THAT(found.message, has_text(message));
    CHECK(found.span.line == 2);
    CHECK(underlined(found.span) == place);
}

TEST_CASE("a refusal of JSON says what to write") {
    CHECK(failure_of("ANIMATION = [true,\nnull]", kNoExec).help ==
          failure_of("ANIMATION = [true,\nnull]").help);
}

}  // namespace animspec::test
