#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>

#include "base/text.hpp"
#include "formats/fbx/file/record.hpp"

namespace animspec::fbx {
namespace {

bool separates(char character) {
    return static_cast<unsigned char>(character) <= ' ' || character == ',';
}

/// Exporters put commas and line breaks where they like, so both count as space. So do comments.
void skip_separators(std::string_view& text) {
    while (!text.empty() && (separates(text.front()) || text.front() == ';'))
        text.remove_prefix(text.front() == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
}

std::string_view take_word(std::string_view& text) {
    const auto ends_word = [](char character) {
        return separates(character) || character == ':' || character == ';' || character == '"' ||
               character == '{' || character == '}';
    };
    const std::string_view word(text.begin(), std::find_if(text.begin(), text.end(), ends_word));
    text.remove_prefix(word.size());
    return word;
}

bool take_mark(std::string_view& text, char mark) {
    if (!text.starts_with(mark)) return false;
    text.remove_prefix(1);
    return true;
}

std::optional<double> number_in(std::string_view word) {
    take_mark(word, '+');
    double number = 0;  // It stays so for a number out of range, which is a tiny one in practice.
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (end == word.data() + word.size()) return number;
    // Windows prints such as -1.#IND.
    return *end == '#' ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

Field field_of_word(std::string_view word) {
    const std::optional<double> number = number_in(word);
    if (!number && word.size() > 1) return {.kind = Field::Kind::Text, .bytes = word};
    Field field{.number = number.value_or(static_cast<unsigned char>(word.front()))};
    if (std::from_chars(word.data(), word.data() + word.size(), field.whole).ec == std::errc()) return field;
    std::uint64_t large_id = 0;
    std::from_chars(word.data(), word.data() + word.size(), large_id);
    field.whole = static_cast<std::int64_t>(large_id);
    return field;
}

/// From the header or, for the oldest files, from the first line: "; FBX 6.1.0 project file".
int version_of_text(const Record& root, std::string_view text) {
    const double stated = root["FBXHeaderExtension"]["FBXVersion"].number(0, 0);
    if (stated >= 1 && stated < 1e6) return static_cast<int>(stated);
    const bool is_told = text.starts_with("; FBX ") && text.size() > 8 && text[7] == '.';
    return is_told ? 1000 * (text[6] - '0') + 100 * (text[8] - '0') : 7400;
}

class TextParser {
public:
    explicit TextParser(std::string_view text) : whole_(text), rest_(text) {}

    Tree parse() {
        Tree tree{.is_text = true};
        for (skip_separators(rest_); !rest_.empty(); skip_separators(rest_))
            tree.root.children.push_back(read_record(0));
        tree.version = version_of_text(tree.root, whole_);
        return tree;
    }

private:
    [[noreturn]] void refuse_here(const std::string& cause) const {
        const auto line = 1 + std::count(whole_.begin(), whole_.end() - rest_.size(), '\n');
        refuse_damaged(cause + ", on line " + std::to_string(line));
    }

    std::string_view take_through(char mark) {
        const std::size_t end = rest_.find(mark);
        if (end == std::string_view::npos)
            refuse_here(std::string("it is cut short before a closing ") + mark);
        const std::string_view taken = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        return taken;
    }

    /// Nothing at a brace, or at the name of the next record.
    std::optional<Field> read_field() {
        skip_separators(rest_);
        if (take_mark(rest_, '"')) return Field{.kind = Field::Kind::Text, .bytes = take_through('"')};
        if (take_mark(rest_, '*')) {
            take_through('{');
            return Field{.kind = Field::Kind::TextArray, .bytes = take_through('}')};
        }
        std::string_view after = rest_;
        const std::string_view word = take_word(after);
        if (word.empty() || after.starts_with(':')) return std::nullopt;
        rest_ = after;
        return field_of_word(word);
    }

    Record read_record(int depth) {
        if (depth > kMostRecordDepth) refuse_here("its records are nested too deeply");
        Record record{take_word(rest_)};
        if (record.name.empty() || !take_mark(rest_, ':'))
            refuse_here("it is not FBX text: a name and a colon are missing");
        while (const std::optional<Field> field = read_field()) record.fields.push_back(*field);
        if (!take_mark(rest_, '{')) return record;
        for (skip_separators(rest_); !take_mark(rest_, '}'); skip_separators(rest_)) {
            if (rest_.empty()) refuse_here("it is cut short in the record " + in_quotes(record.name));
            record.children.push_back(read_record(depth + 1));
        }
        return record;
    }

    std::string_view whole_;
    std::string_view rest_;
};

}  // namespace

Tree parse_text(std::string_view text) {
    return TextParser(text).parse();
}

std::vector<double> decode_text_array(std::string_view text) {
    skip_separators(text);
    if (text.starts_with("a:")) text.remove_prefix(2);
    std::vector<double> numbers;
    for (skip_separators(text); !text.empty(); skip_separators(text)) {
        const std::string_view word = take_word(text);
        const std::optional<double> number = number_in(word);
        if (!number) refuse_damaged("one of its arrays holds " + in_quotes(word) + ", which is no number");
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace animspec::fbx
