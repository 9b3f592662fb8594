#include "base/hash.hpp"
#include "script/both_ways.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

/// Writes random files of plain data, and near misses of them.
class PlainWriter {
public:
    explicit PlainWriter(std::uint64_t seed) : state_(mix_bits(seed)) {}

    std::string file() {
        std::string text = one_of({"", "'''A clip.\n'''\n", "# é\n\n"});
        text += "N, K = " + number() + ", " + string() + "\n";
        text += "D = " + dict(1, false) + one_of({"\n", "; ", "  # note\n\t\n"});
        for (std::size_t left = 1 + below(3); left > 0; --left) {
            text += one_of({"ANIMATION", "ANIMATION", "SPEC: dict", "MOTION: list[int]", "other"});
            text += one_of({" = ", "=", " = \\\n  "});
            text += value(3, true);
            text += one_of({"\n", "\n", "\n\n", ",\n", ";\n"});
        }
        return text;
    }

    std::string near_miss(std::string text) {
        const std::size_t at = below(text.size());
        const std::size_t removed = below(3);
        return text.replace(at, removed,
                            one_of({"",  "",  " ", "\n", "\t", "\f", "\r", "\\", "\\\n", "'",    "\"", "#",
                                    ",", ":", ";", "=",  "(",  ")",  "[",  "]",  "{",    "}",    "-",  "*",
                                    "/", ".", "_", "0",  "9",  "e",  "j",  "r",  "b",    "\xC3", "é",  "N"}));
    }

private:
    std::size_t below(std::size_t count) { return mix_bits(++state_) % count; }

    std::string one_of(std::initializer_list<const char*> choices) {
        return choices.begin()[below(choices.size())];
    }

    std::string gap() { return one_of({"", "", " ", " ", "\n    ", "\t", " # ]'\n"}); }

    std::string number() {
        std::string text = one_of({"", "", "", "-", "+", "- -"});
        if (below(4) == 0) return text + one_of({"0", "0.0", "1_0", ".5", "5.", "1E+2", "4503599627370497"});
        text += std::to_string(1 + below(1000));
        if (below(2) == 0) text += "." + std::to_string(below(UINT64_MAX));
        if (below(6) == 0) text += "e-" + std::to_string(below(300));
        return text;
    }

    std::string arithmetic(int depth) {
        if (depth == 0) return below(4) == 0 ? "N" : number();
        std::string text = arithmetic(depth - 1);
        text += one_of({" + ", "-", " * ", "/", " - ", " + ", " // "});
        text += arithmetic(static_cast<int>(below(depth)));
        return below(2) == 0 ? "(" + text + ")" : text;
    }

    std::string string() {
        const std::string quote = one_of({"'", "\"", "'", "\"", "'''", R"(""")"});
        std::string text = one_of({"", "", "", "", "r", "u", "R"}) + quote;
        for (std::size_t left = below(3); left > 0; --left)
            text += one_of({"a", "a", "b", "1", " ", "#", "é", "😀", "\\n", "\\\\", "\\'", "\\\"", "\\x61",
                            "\\141", "\\0", "\\u00e9", "\\U0001f600", "\\\n"});
        text += quote;
        return below(8) == 0 ? text + " " + string() : text;
    }

    template <class Write>
    std::string series(const char* open, const char* close, Write write_item) {
        std::string text = open;
        for (std::size_t left = below(5); left > 0; --left) {
            text += gap();
            text += write_item();
            text += gap();
            if (left > 1 || below(2) == 0) text += ",";
        }
        return text + close;
    }

    std::string dict(int depth, bool may_use_dict) {
        return series("{", "}", [&]() -> std::string {
            if (may_use_dict && below(8) == 0) return "**D";
            std::string entry = below(6) == 0 ? one_of({"K", "1", "-2", "('a')"}) : string();
            entry += gap() + ":";
            return entry + value(depth - 1, may_use_dict);
        });
    }

    std::string value(int depth, bool may_use_dict) {
        const auto item = [&] { return value(depth - 1, may_use_dict); };
        const std::size_t kind = depth > 0 ? below(10) : below(5);
        if (kind < 2) return number();
        if (kind == 2) return string();
        if (kind == 3) return one_of({"True", "False", "None", "K", may_use_dict ? "D" : "N"});
        if (kind == 4) return arithmetic(static_cast<int>(below(3)));
        if (kind == 5) return series("(", ")", item);
        return kind == 6 ? series("[", "]", item) : dict(depth, may_use_dict);
    }

    std::uint64_t state_;
};

}  // namespace

TEST_CASE("the reader of plain data either declines or agrees with CPython") {
    constexpr int kFiles = 150;
    constexpr int kMissesOfEach = 4;
    script::Evaluator evaluator(1, [](std::string_view warning) { FAIL_CHECK(warning); });
    const auto is_read = [&](const std::string& text) {
        INFO(text);
        const Comparison comparison = compare_with_cpython({"clip.spec.py", text}, evaluator);
        CHECK(comparison != Comparison::Different);
        return comparison == Comparison::Same ? 1 : 0;
    };
    int files_read = 0;
    int misses_read = 0;
    for (int seed = 0; seed < kFiles; ++seed) {
        PlainWriter writer(seed);
        const std::string text = writer.file();
        files_read += is_read(text);
        for (int miss = 0; miss < kMissesOfEach; ++miss) misses_read += is_read(writer.near_miss(text));
    }
    // To decline everything would be to agree too.
    CHECK(files_read > kFiles * 2 / 3);
    CHECK(misses_read > kFiles / 3);
}

}  // namespace animspec::test
