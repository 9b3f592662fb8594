#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animspec {

/// `text` in double quotes, with control characters escaped and a very long text cut short.
std::string in_quotes(std::string_view text);

/// `text` with a space for each control character, so that it cannot steer a terminal or forge a line.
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

/// The candidate that `word` is most likely a misspelling of, if one is near.
std::optional<std::string> nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// `did you mean "x"?`, or else `<plural> are "a", "b"`: the help for a name that is not a candidate.
std::string suggest(std::string_view word, const std::vector<std::string>& candidates,
                    std::string_view plural);

}  // namespace animspec
