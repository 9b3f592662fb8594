#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace animspec::script {

/// How many follow a backslash and this letter.
std::size_t hex_digits_of_escape(char letter);

void append_code_point(std::string& text, std::uint32_t code);

/// Replaces Python's backslash escapes by UTF-8. Unknown ones, and `\N{...}`, stay as written.
std::string unescape(std::string_view text);

/// The text that a `String` token stands for. Nothing for bytes and for an f-string with fields.
std::optional<std::string> string_value(std::string_view token);

}  // namespace animspec::script
