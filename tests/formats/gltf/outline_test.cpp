#include "formats/gltf/outline.hpp"

#include "formats/gltf/sketch.hpp"
#include "support/dice.hpp"

namespace animspec::test {

TEST_CASE("text that is only stepped over is refused exactly when it is not JSON") {
    const std::string sound =
        R"({"a long key \"quoted\"":[10,-0.5e+3,true,null,{},[[]]], "é":{"b":false,"":"\u00e9"}})";
    const std::string_view marks = "{}[]\",:\\ \n0-.eEtx\x01\xC3";
    Dice dice(7);
    const auto below = [&dice](std::size_t count) {
        return static_cast<std::size_t>(dice.between(0, static_cast<double>(count)));
    };
    for (int round = 0; round < 3000; ++round) {
        std::string item = sound;
        item.replace(below(item.size()), below(2), below(2), marks[below(marks.size())]);
        const std::string text = R"({"accessors":[)" + item + "]}";
        const auto verdict = [](const auto& read) { return refusal(read) == "accepted"; };
        INFO(text);
        REQUIRE(verdict([&] { gltf::outline_of(text); }) == verdict([&] { gltf::parse_json(text); }));
    }
}

}  // namespace animspec::test
