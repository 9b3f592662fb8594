#include <charconv>
#include <cstdint>

#include "base/text.hpp"
#include "script/text/tokenizer.hpp"

namespace animspec::script {
namespace {

void append_code_point(std::string& text, std::uint32_t code) {
    const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned lead = following == 0 ? 0 : 0xFF80U >> following;
    text.push_back(static_cast<char>(lead | code >> (6 * following)));
    for (unsigned left = following; left > 0; --left)
        text.push_back(static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3FU)));
}

/// Appends what the escape after a backslash means, and returns how much of `rest` it took.
std::size_t append_escape(std::string& text, std::string_view rest) {
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    const char first = rest.front();
    if (first == '\n') return 1;
    if (const std::size_t index = letters.find(first); index != std::string_view::npos) {
        text.push_back(meanings[index]);
        return 1;
    }
    const std::size_t hex_digits = hex_digits_of_escape(first);
    const std::string_view digits = hex_digits > 0 ? rest.substr(1, hex_digits) : rest.substr(0, 3);
    std::uint32_t code = 0;
    const auto parsed =
        std::from_chars(digits.data(), digits.data() + digits.size(), code, hex_digits > 0 ? 16 : 8);
    if (parsed.ec != std::errc() || code > 0x10FFFF) {
        text.push_back('\\');
        return 0;
    }
    append_code_point(text, code);
    return static_cast<std::size_t>(parsed.ptr - rest.data());
}

}  // namespace

std::size_t hex_digits_of_escape(char letter) {
    return letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
}

std::string unescape(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' && at + 1 < text.size())
            at += append_escape(plain, text.substr(at + 1));
        else
            plain.push_back(text[at]);
    }
    return plain;
}

std::optional<std::string> string_value(std::string_view token) {
    const std::string prefix = to_lower(token.substr(0, token.find_first_of("'\"")));
    const auto has = [&](char letter) { return prefix.find(letter) != std::string::npos; };
    token.remove_prefix(prefix.size());
    const std::size_t quotes = token.size() >= 6 && token[1] == token[0] ? 3 : 1;
    const std::string_view body = token.substr(quotes, token.size() - 2 * quotes);
    if (has('b') || (has('f') && body.find_first_of("{}") != std::string_view::npos)) return std::nullopt;
    return has('r') ? std::string(body) : unescape(body);
}

}  // namespace animspec::script
