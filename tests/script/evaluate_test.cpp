#include <cmath>
#include <cstdlib>

#include "script/running.hpp"

namespace animspec::test {

using List = Value::List;
using Dict = Value::Dict;

TEST_CASE("both readers keep types and order") {
    const script::Limits limits = GENERATE(script::Limits{}, kInCPython);
    CHECK(
        *globals_of({}, "ANIMATION = {'z': None, 'é': [True, -3, 2.5, 'a\\0ü']}", limits).find("ANIMATION") ==
        Value(Dict{{"z", {}}, {"é", List{true, -3, 2.5, std::string("a\0ü", 4)}}}));
}

TEST_CASE("other variables arrive as names only") {
    const script::Limits limits = GENERATE(script::Limits{}, kInCPython);
    CHECK(
        globals_of({}, "ANIMATON = {}\nMOTION = 1\nSPEC = 2\nANIMATIONS = []", limits) ==
        Value(Dict{{"ANIMATON", Value::Opaque{"dict"}}, {"MOTION", 1}, {"SPEC", 2}, {"ANIMATIONS", List{}}}));
}

TEST_CASE("Python's look-alikes become plain data") {
    const auto [expression, wanted] = GENERATE(table<std::string, Value>({
        {"(0, 1)", List{0, 1}},
        {"range(2)", List{0, 1}},
        {"{0: 5, 1: 6}.keys()", List{0, 1}},
        {"(n for n in (0, 1))", List{0, 1}},
        {"[iter((0, 1))] * 2", List{List{0, 1}, List{0, 1}}},
        {"collections.OrderedDict(a=1)", Dict{{"a", 1}}},
        {"collections.ChainMap({'a': 1})", Dict{{"a", 1}}},
        {"{3: 1, (1, 2): 2}", Dict{{"3", 1}, {"(1, 2)", 2}}},
        {"decimal.Decimal('0.25')", 0.25},
        {"type('Frame', (), {'__index__': lambda self: 7})()", 7},
        {"2 ** 70", std::ldexp(1.0, 70)},
        {"-10 ** 400", -HUGE_VAL},
        {"'\\ud800'", "\\ud800"},
        {"{1}", Value::Opaque{"set"}},
        {"dict", Value::Opaque{"type"}},
        {"lambda: 1", Value::Opaque{"function"}},
    }));
    INFO(expression);
    CHECK(animation_of("import collections, decimal\nANIMATION = " + expression) == wanted);
}

TEST_CASE("a result larger than the pipe arrives whole") {
    const Value numbers = animation_of("ANIMATION = list(range(100000))");
    REQUIRE(numbers.list().size() == 100000);
    CHECK(numbers.list().back() == Value(99999));
}

TEST_CASE("a spec imports the modules beside it and leaves no bytecode") {
    const Scratch folder;
    folder.write("random.py", "ANGLE = 12");
    CHECK(animation_of("import random\nANIMATION = [random.ANGLE, __file__, __name__ == '__main__']",
                       folder) == Value(List{12, (folder / "clip.spec.py").string(), false}));
    CHECK_FALSE(std::filesystem::exists(folder / "__pycache__"));
}

TEST_CASE("random numbers and hashes are the same on every run") {
    const std::string spec =
        "import random\nANIMATION = [random.random(), random.Random(0).random(), random.Random().random(), "
        "hash('a')]";
    const Value first = animation_of(spec);
    CHECK(first == animation_of(spec));
    CHECK(first.list()[0] == first.list()[1]);
    CHECK_FALSE(first.list()[0] == first.list()[2]);
}

TEST_CASE("the environment does not reach the interpreter") {
    const Scratch elsewhere;
    elsewhere.write("json.py", "raise RuntimeError");
    for (const char* name : {"PYTHONHOME", "PYTHONPATH"}) setenv(name, elsewhere.folder().c_str(), 1);
    const Value result = animation_of(
        "import json, sys\nANIMATION = [json.loads('1'), sys.stdout.encoding, sys.stdin.read()]");
    for (const char* name : {"PYTHONHOME", "PYTHONPATH"}) unsetenv(name);
    CHECK(result == Value(List{1, "utf-8", ""}));
}

TEST_CASE("an exception points into the user's innermost frame") {
    const Diagnostic found = failure_of("import json\ndef load():\n    return json.loads('{')\nload()");
    CHECK(found.code == Code::PythonError);
    CHECK_THAT(found.message, has_text("JSONDecodeError"));
    CHECK(found.span.line == 3);
    CHECK(found.span.excerpt == "    return json.loads('{')");
}

TEST_CASE("a syntax error has its column in characters") {
    const Diagnostic found = failure_of("x = 1\ny = 'éé' + * 2\n");
    CHECK(found.message == "SyntaxError: invalid syntax");
    CHECK(found.span.line == 2);
    CHECK(found.span.column == 12);
}

TEST_CASE("an error in an imported module names that module") {
    const Scratch folder;
    const std::string mistake = GENERATE("y = 1 / 0", "y = = 1");
    const Path module = folder.write("shared.py", "x = 1\n" + mistake);
    const Diagnostic found = failure_of("import shared", {}, folder);
    CHECK(found.span.file == module.string());
    CHECK(found.span.line == 2);
    CHECK(found.span.excerpt == mistake);
}

TEST_CASE("common slips get help") {
    CHECK_THAT(failure_of("ANIMATION = {'loop': true}").help, has_text("write True"));
    CHECK_THAT(failure_of("ANIMATION = null").help, has_text("write None"));
    CHECK(failure_of("POSES = {}\nANIMATION = POSSES").help == "did you mean \"POSES\"?");
    CHECK(failure_of("import math\nmath.radian(1)").help == "did you mean \"radians\"?");
    CHECK(failure_of("math.pi").help == "add `import math`");
}

}  // namespace animspec::test
