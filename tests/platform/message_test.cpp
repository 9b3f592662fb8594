#include "platform/message.hpp"

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a message comes back whole, and one that is cut short or damaged is refused") {
    MessageWriter writer;
    writer.begin_dict();
    writer.text("k");
    const Value plain = Value::List{0.5, 7, true, std::string("a\0b", 3), Value()};
    writer.plain(plain);
    writer.end();
    const std::string whole = std::move(writer).finish();
    const auto decoded = [](std::string_view bytes) { return take_message(bytes); };
    CHECK(decoded(whole) == Value(Value::Dict{{"k", plain}}));
    for (std::size_t size = 0; size < whole.size(); ++size) CHECK_FALSE(decoded(whole.substr(0, size)));
    CHECK_FALSE(decoded(whole.substr(0, whole.size() - 1) + "?"));
}

TEST_CASE("messages are taken one after another") {
    const std::string both = encode_message("first").append(kEmptyMessage);
    std::string_view rest = both;
    CHECK(take_message(rest) == Value("first"));
    CHECK(take_message(rest).value().is_none());
    CHECK(rest.empty());
}

}  // namespace animspec::test
