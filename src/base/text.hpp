#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animspec {

/// One character of UTF-8 text, or one byte that is none.
struct Character {
    std::string_view bytes;
    std::optional<char32_t> code;

    /// Whether it could steer a terminal, break a line or reorder what a reader sees. A stray byte could.
    bool is_control() const;
};

/// Removes the first character from a text that is not empty.
Character take_character(std::string_view& text);

/// `text` in double quotes, with control characters escaped and a very long text cut short.
std::string in_quotes(std::string_view text);

/// `text` with a space for each control character.
std::string printable(std::string_view text);

/// At most `decimals` decimals, without trailing zeros.
std::string format_number(double number, int decimals = 3);

/// "1 key", "2 keys".
std::string count_of(std::size_t count, std::string_view noun);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string to_lower(std::string_view text);

/// One line for each row, with each column as wide as its widest cell.
std::string align_columns(const std::vector<std::vector<std::string>>& rows);

/// Lower case, without spaces, dashes, dots and underscores: "Ease-In-Out" and "ease_in_out" agree.
std::string loose_form(std::string_view text);

/// The length of the valid UTF-8 character that starts `text`, or 0.
std::size_t utf8_character_length(std::string_view text);

inline bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

bool is_ascii(std::string_view text);
int count_characters(std::string_view text);

/// At most `bytes` from the start of `text`, and no part of a character.
std::string_view cut_to(std::string_view text, std::size_t bytes);

/// Names in quotes, with "..." for any after the first `most`.
std::string quoted_list(const std::vector<std::string>& names, std::size_t most = SIZE_MAX);

/// Names in quotes. A long list ends with a count of the rest.
std::string list_names(const std::vector<std::string>& names);

}  // namespace animspec
