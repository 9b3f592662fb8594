#include "platform/message.hpp"

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a message comes back whole, and one that is cut short or damaged is refused") {
    const Value plain = Value::List{0.5, 7, true, std::string("a\0b", 3), Value(), Value::Opaque{"set"}};
    const std::string whole = encode_message(Value(Value::Dict{{"k", plain}}));
    const auto decoded = [](std::string_view bytes) { return take_message(bytes); };
    CHECK(decoded(whole) == Value(Value::Dict{{"k", plain}}));
    for (std::size_t size = 0; size < whole.size(); ++size) CHECK_FALSE(decoded(whole.substr(0, size)));
    CHECK_FALSE(decoded(whole.substr(0, whole.size() - 1) + "?"));
}

TEST_CASE("messages are taken one after another") {
    const std::string both =
        encode_message(Value("first")) + encode_message(std::string("second"), std::optional(2));
    std::string_view rest = both;
    CHECK(take_message(rest) == Value("first"));
    using Second = std::pair<std::string, std::optional<int>>;
    CHECK(take_message<Second>(rest) == Second("second", 2));
    CHECK(rest.empty());
}

}  // namespace animspec::test
