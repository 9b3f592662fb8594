#pragma once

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

}  // namespace animspec::script
