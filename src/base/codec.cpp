#include "base/codec.hpp"

#include <charconv>
#include <cmath>

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// `"frames"[1]`: the nearest key above a value, and the way down from it.
std::string place_in_words(const Origin& origin) {
    std::string place;
    for (const Origin::Step& step : origin.steps()) {
        const auto* key = std::get_if<std::string>(&step);
        if (key != nullptr) place = in_quotes(*key);
        if (key == nullptr) place.append("[").append(std::to_string(std::get<std::size_t>(step))).append("]");
    }
    return place.empty() ? "the value" : place;
}

std::string number_in_words(const Shape& shape) {
    const Range any_size;
    const Range& range = shape.range;
    std::string words = shape.kind == Shape::Kind::Integer ? "a whole number" : "a number";
    if (!shape.name.empty()) words += " of " + std::string(shape.name);
    if (range.low != any_size.low)
        words += (range.excludes_low ? " above " : " from ") + format_number(range.low, 6);
    if (range.high != any_size.high)
        words += (range.excludes_low ? " and up to " : " to ") + format_number(range.high, 6);
    return words;
}

/// A number, also one in quotes: that has only one meaning.
std::optional<double> number_in(const Value& value) {
    if (value.is_number()) return value.number();
    if (!value.is_text()) return std::nullopt;
    std::string_view digits = value.text();
    while (digits.starts_with(' ')) digits.remove_prefix(1);
    while (digits.ends_with(' ')) digits.remove_suffix(1);
    if (digits.starts_with('+')) digits.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return number;
}

bool read_number(const Cursor& cursor, const Shape& shape, double& out) {
    const std::optional<double> number = number_in(cursor.value);
    if (!number || !std::isfinite(*number)) return cursor.reject(number_in_words(shape));
    const Range& range = shape.range;
    const bool too_low = range.excludes_low ? *number <= range.low : *number < range.low;
    if (!too_low && *number <= range.high) {
        out = *number;
        return true;
    }
    const Range any_size;
    if (too_low ? range.low != any_size.low : range.high != any_size.high)
        return cursor.reject(number_in_words(shape));
    cursor.diagnostics.add(
        Code::LimitExceeded, cursor.origin,
        place_in_words(cursor.origin) + " is " + cursor.value.describe() + ", which is too large",
        "no number in a spec may be beyond " + format_number(any_size.high));
    return false;
}

/// "ease_in_out" for "Ease-In-Out" and "easeInOut". A leading minus is a sign, as in "-Z".
std::string snake_form(std::string_view word) {
    std::string form;
    for (std::size_t i = 0; i < word.size(); ++i) {
        const bool starts_word =
            i > 0 && word[i] >= 'A' && word[i] <= 'Z' && word[i - 1] >= 'a' && word[i - 1] <= 'z';
        if (starts_word) form += '_';
        form += word[i] == ' ' || (word[i] == '-' && i > 0) ? '_' : word[i];
    }
    return to_lower(form);
}

/// Reports a key that the record lacks. Returns the key that was probably meant.
std::string report_unknown_key(const Cursor& entry, const Shape& shape, const std::string& key) {
    const auto known = collect<std::string>(shape.keys, &KeyInfo::key);
    entry.diagnostics.add(Code::UnknownKey, entry.origin.key(),
                          "unknown key " + in_quotes(key) + " in " + std::string(shape.name),
                          suggest(key, known, "its keys"));
    return nearest_word(key, known).value_or("");
}

enum class KeyState : char { Absent, Read, Unusable };

bool check_required(const Cursor& cursor, const Shape& shape, const std::vector<KeyState>& states) {
    bool usable = true;
    for (std::size_t i = 0; i < shape.keys.size(); ++i) {
        const KeyInfo& info = shape.keys[i];
        const bool excused = std::ranges::any_of(
            info.excused_by, [&](std::string_view key) { return cursor.value.find(key) != nullptr; });
        if (!info.required || excused || states[i] == KeyState::Read) continue;
        usable = false;
        if (states[i] == KeyState::Absent) {
            cursor.diagnostics.add(Code::InvalidValue, cursor.origin,
                                   std::string(shape.name) + " needs " + in_quotes(info.key),
                                   in_quotes(info.key) + ": " + std::string(info.help));
        }
    }
    return usable;
}

}  // namespace

bool Cursor::reject(const std::string& wanted, std::string help) const {
    diagnostics.add(Code::InvalidValue, origin,
                    place_in_words(origin) + " must be " + wanted + ", not " + value.describe(),
                    std::move(help));
    return false;
}

namespace codec {

ShapePtr share(Shape shape) {
    return std::make_shared<const Shape>(std::move(shape));
}

bool is_remark(std::string_view key) {
    return key == "description" || key.starts_with('_');
}

Codec<Value> any() {
    return {share({}), [](const Cursor& cursor, Value& out) {
                out = cursor.value;
                return true;
            }};
}

Codec<bool> flag() {
    static const ShapePtr shape = share({.kind = Shape::Kind::Flag});
    return {shape, [](const Cursor& cursor, bool& out) {
                const Value& value = cursor.value;
                const std::string word = value.is_text() ? to_lower(value.text()) : "";
                out = value == Value(true) || value == Value(1) || word == "true";
                return out || value == Value(false) || value == Value(0) || word == "false" ||
                       cursor.reject("True or False");
            }};
}

Codec<double> number(std::string_view unit, Range range) {
    const ShapePtr shape = share({.kind = Shape::Kind::Number, .name = unit, .range = range});
    return {shape, [shape](const Cursor& cursor, double& out) { return read_number(cursor, *shape, out); }};
}

Codec<int> integer(std::string_view unit, Range range) {
    const ShapePtr shape = share({.kind = Shape::Kind::Integer, .name = unit, .range = range});
    return {shape, [shape](const Cursor& cursor, int& out) {
                double exact = 0;
                if (!read_number(cursor, *shape, exact)) return false;
                out = static_cast<int>(std::lround(exact));
                // The slack is for arithmetic such as 0.1 * 30.
                return std::abs(exact - out) < 1e-6 ||
                       cursor.reject(number_in_words(*shape), "round it with round(), or divide with //");
            }};
}

Codec<std::string> text() {
    static const ShapePtr shape = share({.kind = Shape::Kind::Text});
    return {shape, [](const Cursor& cursor, std::string& out) {
                if (!cursor.value.is_text()) return cursor.reject("text in quotes");
                out = cursor.value.text();
                return true;
            }};
}

bool detail::read_record(const Cursor& cursor, const Shape& shape, const ReadKey& read_key) {
    if (!cursor.value.is_dict())
        return cursor.reject("a dict",
                             suggest("", collect<std::string>(shape.keys, &KeyInfo::key), "its keys"));
    const auto row_of = [&shape](std::string_view key) {
        const auto answers = [key](const KeyInfo& info) {
            return info.key == key || contains(info.aliases, key);
        };
        return static_cast<std::size_t>(std::ranges::find_if(shape.keys, answers) - shape.keys.begin());
    };
    std::vector<KeyState> states(shape.keys.size(), KeyState::Absent);
    for (const Value::Entry& entry : cursor.value.dict()) {
        const std::size_t row = row_of(entry.first);
        if (row == states.size()) {
            if (shape.open || is_remark(entry.first)) continue;
            // A misspelt required key is one mistake, so it is not reported as missing too.
            const std::size_t meant = row_of(report_unknown_key(cursor.at(entry), shape, entry.first));
            if (meant < states.size() && states[meant] == KeyState::Absent)
                states[meant] = KeyState::Unusable;
        } else if (entry.second.is_none()) {
            continue;
        } else if (states[row] == KeyState::Read) {
            cursor.diagnostics.add(
                Code::InvalidValue, cursor.at(entry).origin.key(),
                in_quotes(entry.first) + " repeats a key that is already given under another name",
                "keep one of them");
        } else {
            states[row] = read_key(row, cursor.at(entry)) ? KeyState::Read : KeyState::Unusable;
        }
    }
    return check_required(cursor, shape, states);
}

std::optional<std::size_t> detail::read_choice(const Cursor& cursor, const Shape& shape) {
    const std::vector<std::string>& choices = shape.choices;
    const std::string word = cursor.value.is_text() ? cursor.value.text() : "";
    auto found = std::find(choices.begin(), choices.end(), word);
    if (found == choices.end()) found = std::ranges::find(choices, snake_form(word), snake_form);
    if (found != choices.end()) return found - choices.begin();
    cursor.reject("one of its choices", suggest(word, choices, "the choices"));
    return std::nullopt;
}

bool detail::expect_list(const Cursor& cursor, const Shape& shape) {
    if (cursor.value.is_list() && (shape.length == 0 || cursor.value.list().size() == shape.length))
        return true;
    return cursor.reject(shape.length == 0 ? "a list" : "a list of " + count_of(shape.length, "number"));
}

}  // namespace codec
}  // namespace animspec
