#include "script/text/tokenizer.hpp"

#include <array>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace animspec::script {
namespace {

/// Longest first.
constexpr std::array<std::string_view, 24> kLongOperators{
    "**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==",
    "!=",  "->",  ":=",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "@="};
constexpr std::array<std::string_view, 8> kStringPrefixes{"r", "u", "b", "f", "br", "rb", "fr", "rf"};

bool is_one_of(char character, std::string_view set) {
    return contains(set, character);
}

Token scan_string(std::string_view rest, std::size_t prefix) {
    const std::string_view triple = rest[prefix] == '"' ? R"(""")" : "'''";
    const std::string_view quote = rest.substr(prefix, rest.substr(prefix).starts_with(triple) ? 3 : 1);
    std::size_t at = prefix + quote.size();
    // A backslash keeps a quote from closing a raw string too.
    for (; at < rest.size(); at += rest[at] == '\\' ? 2 : 1) {
        if (rest[at] == quote.front() && rest.substr(at).starts_with(quote))
            return {TokenKind::String, rest.substr(0, at + quote.size())};
        if (rest[at] == '\n' && quote.size() == 1) break;
    }
    return {TokenKind::Invalid, rest.substr(0, at)};
}

Token scan_number(std::string_view rest) {
    const bool is_hexadecimal = rest.starts_with("0x") || rest.starts_with("0X");
    std::size_t at = 1;
    for (; at < rest.size(); ++at) {
        const bool signs_exponent =
            !is_hexadecimal && is_one_of(rest[at], "+-") && is_one_of(rest[at - 1], "eE");
        if (!is_name_character(rest[at]) && rest[at] != '.' && !signs_exponent) break;
    }
    return {TokenKind::Number, rest.substr(0, at)};
}

Token scan_name_or_string(std::string_view rest) {
    const std::string_view name =
        rest.substr(0, std::ranges::find_if_not(rest, is_name_character) - rest.begin());
    const bool is_prefix = name.size() < rest.size() && is_one_of(rest[name.size()], "'\"") &&
                           contains(kStringPrefixes, to_lower(name));
    return is_prefix ? scan_string(rest, name.size()) : Token{TokenKind::Name, name};
}

/// The size of the space, comment or line continuation that starts `rest`.
std::size_t blank_size(std::string_view rest, bool in_brackets) {
    if (rest.front() == ' ') return std::min(rest.find_first_not_of(' '), rest.size());
    if (is_one_of(rest.front(), "\t\f\r") || (in_brackets && rest.front() == '\n')) return 1;
    if (rest.front() == '#') return std::min(rest.find('\n'), rest.size());
    return rest.starts_with("\\\n") ? 2 : 0;
}

}  // namespace

Token first_token(std::string_view text) {
    const char first = text.front();
    if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1]))) return scan_number(text);
    if (is_name_character(first)) return scan_name_or_string(text);
    if (is_one_of(first, "'\"")) return scan_string(text, 0);
    if (is_one_of(first, "([{")) return {TokenKind::Open, text.substr(0, 1)};
    if (is_one_of(first, ")]}")) return {TokenKind::Close, text.substr(0, 1)};
    if (first == '\n') return {TokenKind::Newline, text.substr(0, 1)};
    if (first == ',' || text.starts_with(": ")) return {TokenKind::Operator, text.substr(0, 1)};
    for (const std::string_view symbol : kLongOperators) {
        if (text.starts_with(symbol)) return {TokenKind::Operator, text.substr(0, symbol.size())};
    }
    return {is_one_of(first, "+-*/%@&|^~<>=.,:;") ? TokenKind::Operator : TokenKind::Invalid,
            text.substr(0, 1)};
}

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    tokens.reserve(std::min<std::size_t>(text.size() / 3, 1U << 16U));
    std::vector<std::size_t> unclosed;
    while (!text.empty()) {
        if (const std::size_t blank = blank_size(text, !unclosed.empty()); blank > 0) {
            text.remove_prefix(blank);
            continue;
        }
        Token token = first_token(text);
        text.remove_prefix(token.text.size());
        token.next = tokens.size() + 1;
        if (token.kind == TokenKind::Open) unclosed.push_back(tokens.size());
        if (token.kind == TokenKind::Close && unclosed.empty()) token.kind = TokenKind::Invalid;
        if (token.kind == TokenKind::Close) {
            tokens[unclosed.back()].next = token.next;
            unclosed.pop_back();
        }
        tokens.push_back(token);
    }
    for (const std::size_t open : unclosed) tokens[open].kind = TokenKind::Invalid;
    return tokens;
}

}  // namespace animspec::script
