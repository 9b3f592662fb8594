#include "base/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "base/text.hpp"

namespace animspec {
namespace {

class JsonWriter {
public:
    explicit JsonWriter(JsonLayout layout) : indented_(layout == JsonLayout::Indented) {}

    std::string finish() { return std::move(out_); }

    void write(const Value& value) {
        if (value.is_bool()) {
            out_ += value.flag() ? "true" : "false";
        } else if (value.is_integer()) {
            out_ += std::to_string(value.integer());
        } else if (value.is_number() && std::isfinite(value.number())) {
            write_number(value.number());
        } else if (value.is_text()) {
            write_text(value.text());
        } else if (value.is_list()) {
            write_list(value.list());
        } else if (value.is_dict()) {
            write_dict(value.dict());
        } else {
            out_ += "null";
        }
    }

private:
    void write_number(double number) {
        std::array<char, 32> digits{};
        out_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }

    void write_text(std::string_view text) {
        out_ += '"';
        while (!text.empty()) {
            const Character character = take_character(text);
            if (character.bytes == "\"" || character.bytes == "\\") {
                out_ += {'\\', character.bytes.front()};
            } else if (character.bytes == "\n") {
                out_ += "\\n";
            } else if (character.is_control()) {
                std::array<char, 12> escape{};
                const unsigned code = character.code.value_or(0xFFFD);
                std::snprintf(escape.data(), escape.size(), "\\u%04x", code);
                out_ += escape.data();
            } else {
                out_ += character.bytes;
            }
        }
        out_ += '"';
    }

    void write_list(const Value::List& items) {
        const bool nested = std::any_of(items.begin(), items.end(),
                                        [](const Value& item) { return item.is_list() || item.is_dict(); });
        out_ += '[';
        ++depth_;
        for (const Value& item : items) {
            if (&item != items.data()) out_ += indented_ && !nested ? ", " : ",";
            if (nested) break_line();
            write(item);
        }
        --depth_;
        if (nested) break_line();
        out_ += ']';
    }

    void write_dict(const Value::Dict& entries) {
        out_ += '{';
        ++depth_;
        for (const Value::Entry& entry : entries) {
            if (&entry != entries.data()) out_ += ',';
            break_line();
            write_text(entry.first);
            out_ += indented_ ? ": " : ":";
            write(entry.second);
        }
        --depth_;
        if (!entries.empty()) break_line();
        out_ += '}';
    }

    void break_line() {
        if (indented_) out_.append(1, '\n').append(2 * depth_, ' ');
    }

    bool indented_;
    std::size_t depth_ = 0;
    std::string out_;
};

}  // namespace

std::string to_json(const Value& value, JsonLayout layout) {
    JsonWriter writer(layout);
    writer.write(value);
    return writer.finish();
}

}  // namespace animspec
