#include "base/json.hpp"

#include <limits>

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("JSON keeps the order of keys and every digit of numbers") {
    const Value value =
        Value::Dict{{"z", Value::List{0.1, std::int64_t{9007199254740993}}}, {"a", true}, {"n", Value()}};
    CHECK(to_json(value) == R"({"z":[0.1,9007199254740993],"a":true,"n":null})");
}

TEST_CASE("JSON is valid for any text and any number") {
    const std::string escaped = R"("\"\\\n\u0001é�")";
    CHECK(to_json("\"\\\n\x01é\xff") == escaped);
    CHECK(to_json(std::numeric_limits<double>::infinity()) == "null");
}

TEST_CASE("indented JSON has an item on each line, and no point in a whole number") {
    const Value value = Value::Dict{{"at", Value::List{1, 2}}, {"none", Value::Dict{}}};
    CHECK(to_json(value, JsonLayout::Indented) == "{\n  \"at\": [\n    1,\n    2\n  ],\n  \"none\": {}\n}");
}

}  // namespace animspec::test
