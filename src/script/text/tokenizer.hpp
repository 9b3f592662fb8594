#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animspec::script {

enum class TokenKind {
    Name,  ///< Keywords too.
    Number,
    String,  ///< With its prefix and quotes.
    Open,
    Close,
    Operator,
    Newline,  ///< The end of a logical line: never inside brackets or after a backslash.
    Invalid,  ///< An unclosed string, an unmatched bracket or a character that Python has no use for.
};

struct Token {
    TokenKind kind = TokenKind::Invalid;
    std::string_view text;  ///< Lies in the text that was split.
    std::size_t next = 0;  ///< The index of the following token or, for `Open`, of the one after its `Close`.
};

/// The token that starts `text`, which is not empty and starts with no space or comment.
Token first_token(std::string_view text);

/// Splits any text whose lines end in "\n", dropping spaces and comments. It finds where tokens end,
/// and does not check that a number is well formed or that brackets are of one kind.
std::vector<Token> tokenize(std::string_view text);

inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/// True for each byte of a character beyond ASCII.
inline bool is_name_character(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return is_digit(character) || byte == '_' || byte >= 0x80 ||
           ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
}

/// How many follow a backslash and this letter.
std::size_t hex_digits_of_escape(char letter);

/// Replaces Python's backslash escapes by UTF-8. Unknown ones, and `\N{...}`, stay as written.
std::string unescape(std::string_view text);

/// The text that a `String` token stands for. Nothing for bytes and for an f-string with fields.
std::optional<std::string> string_value(std::string_view token);

}  // namespace animspec::script
