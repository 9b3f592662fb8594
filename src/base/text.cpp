#include "base/text.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <span>

#include "base/lists.hpp"

namespace animspec {
namespace {

constexpr std::size_t kLongestQuote = 300;

}  // namespace

bool Character::is_control() const {
    constexpr std::array<std::pair<char32_t, char32_t>, 6> kControls{{
        {0x00, 0x1F},      // C0
        {0x7F, 0x9F},      // Delete and C1
        {0x061C, 0x061C},  // The Arabic letter mark
        {0x200E, 0x200F},  // Marks of direction
        {0x2028, 0x202E},  // Line and paragraph separators, embeddings and overrides
        {0x2066, 0x2069},  // Isolates
    }};
    return !code || std::ranges::any_of(kControls, [this](const auto& range) {
        return *code >= range.first && *code <= range.second;
    });
}

Character take_character(std::string_view& text) {
    const std::size_t length = utf8_character_length(text);
    Character character{text.substr(0, std::max<std::size_t>(length, 1))};
    text.remove_prefix(character.bytes.size());
    if (length == 0) return character;
    char32_t code = static_cast<unsigned char>(character.bytes[0]) & (0xFFU >> length);
    for (const unsigned char byte : character.bytes.substr(1)) code = code << 6U | (byte & 0x3FU);
    character.code = code;
    return character;
}

std::string in_quotes(std::string_view text) {
    std::string out = "\"";
    while (!text.empty() && out.size() < kLongestQuote) {
        const Character character = take_character(text);
        if (character.is_control()) {
            const unsigned code = character.code.value_or(static_cast<unsigned char>(character.bytes[0]));
            std::array<char, 12> escape{};
            std::snprintf(escape.data(), escape.size(), code > 0xFF ? "\\u%04x" : "\\x%02x", code);
            out += escape.data();
        } else {
            out += character.bytes;
        }
    }
    return out + (text.empty() ? "\"" : "...\"");
}

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const Character character = take_character(text);
        out += character.is_control() ? " " : character.bytes;
    }
    return out;
}

std::string format_number(double number, int decimals) {
    std::array<char, 64> digits{};
    if (!(std::abs(number) < 1e15)) {
        std::snprintf(digits.data(), digits.size(), "%g", number);
        return digits.data();
    }
    std::snprintf(digits.data(), digits.size(), "%.*f", decimals, number);
    std::string text = digits.data();
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string count_of(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) {
        if (&part != parts.data()) out += separator;
        out += part;
    }
    return out;
}

std::string align_columns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<int> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], count_characters(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += row[i];
            if (i + 1 < row.size()) text.append(widths[i] - count_characters(row[i]) + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

std::string to_lower(std::string_view text) {
    std::string out(text);
    for (char& letter : out) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return out;
}

std::string loose_form(std::string_view text) {
    std::string out = to_lower(text);
    std::erase_if(
        out, [](char letter) { return letter == ' ' || letter == '-' || letter == '.' || letter == '_'; });
    return out;
}

std::size_t utf8_character_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto byte = [text](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    if (byte(0) < 0x80) return 1;
    if (byte(0) < 0xc2 || byte(0) > 0xf4) return 0;
    const std::size_t length = 2 + (byte(0) >= 0xe0 ? 1 : 0) + (byte(0) >= 0xf0 ? 1 : 0);
    if (text.size() < length) return 0;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0U) != 0x80) return 0;
    }
    const bool overlong = (byte(0) == 0xe0 && byte(1) < 0xa0) || (byte(0) == 0xf0 && byte(1) < 0x90);
    const bool no_character = (byte(0) == 0xed && byte(1) >= 0xa0) || (byte(0) == 0xf4 && byte(1) >= 0x90);
    return overlong || no_character ? 0 : length;
}

bool is_ascii(std::string_view text) {
    // With no early way out, the compiler takes many bytes at a time.
    return std::accumulate(text.begin(), text.end(), std::uint8_t{0}, std::bit_or<std::uint8_t>()) < 0x80;
}

int count_characters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, starts_character));
}

std::string_view cut_to(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && !starts_character(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

std::string quoted_list(const std::vector<std::string>& names, std::size_t most) {
    const auto listed = collect<std::string>(std::span(names).first(std::min(names.size(), most)), in_quotes);
    return join(listed, ", ") + (names.size() > most ? ", ..." : "");
}

std::string list_names(const std::vector<std::string>& names) {
    const std::size_t listed = std::min<std::size_t>(names.size(), 12);
    return quoted_list({names.begin(), names.begin() + listed}) +
           (listed == names.size() ? "" : " and " + std::to_string(names.size() - listed) + " more");
}

}  // namespace animspec
