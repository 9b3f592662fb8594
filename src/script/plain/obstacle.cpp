// The reader knows only where it stopped. This looks at the tokens there to say why, without an interpreter.
#include "script/plain/obstacle.hpp"

#include <algorithm>
#include <optional>

#include "base/lines.hpp"
#include "base/text.hpp"
#include "script/plain/scanner.hpp"
#include "script/slips.hpp"
#include "script/text/syntax.hpp"

namespace animspec::script {
namespace {

Diagnostic not_plain(std::string_view what) {
    return {Code::PythonError, std::string(what) + " is not plain data, and --no-exec runs no code",
            "write the values out, or leave out --no-exec if you trust the file"};
}

Diagnostic syntax_error(std::string_view problem) {
    return {Code::PythonError, "SyntaxError: " + std::string(problem)};
}

std::string construct_of_keyword(std::string_view keyword) {
    if (keyword == "import" || keyword == "from") return "an import";
    if (keyword == "def" || keyword == "lambda") return "a function";
    if (keyword == "for" || keyword == "while") return "a loop";
    if (keyword == "if") return "a condition";
    return "the keyword " + in_quotes(keyword);
}

Diagnostic refuse_name(std::string_view name, std::string_view following) {
    if (following == "(") return not_plain("a call to " + in_quotes(name));
    if (following == "=") return not_plain("an assignment in this place");
    if (const auto help = foreign_word_help(name))
        return {Code::PythonError, "NameError: name '" + std::string(name) + "' is not defined", *help};
    return not_plain("the name " + in_quotes(name) + ", which no earlier line assigns,");
}

/// A comprehension uses its variable before the `for` that gives it a value.
bool is_in_comprehension(const Tokens& tokens, std::size_t index) {
    for (std::size_t at = index; at < tokens.size() && tokens[at].kind != TokenKind::Newline;
         at = tokens[at].next) {
        if (tokens[at].text == "for") return true;
    }
    return false;
}

/// Nothing if the token cannot start a value in Python either.
std::optional<Diagnostic> refuse_as_value(const Tokens& tokens, std::size_t index) {
    const Token& token = tokens[index];
    if (token.kind == TokenKind::Name && is_in_comprehension(tokens, index))
        return not_plain("a comprehension");
    if (token.kind == TokenKind::Name)
        return refuse_name(token.text, index + 1 < tokens.size() ? tokens[index + 1].text : "");
    if (token.text == "~" || token.text == "..." ||
        (token.text == "*" && index > 0 && tokens[index - 1].text != "/"))
        return not_plain(in_quotes(token.text));
    return std::nullopt;
}

/// Nothing if the token cannot follow a value in Python either.
std::optional<Diagnostic> refuse_after_value(const Token& token) {
    if (token.text == "(") return not_plain("a call");
    if (token.text == "[") return not_plain("an index");
    if (token.text == ".") return not_plain("an attribute or a method");
    if (token.text == "=") return not_plain("an assignment in this place");
    if (token.kind != TokenKind::Operator || token.text == "," || token.text == ":" || token.text == ";")
        return std::nullopt;
    return not_plain("the operator " + in_quotes(token.text));
}

Diagnostic refuse_token(const Tokens& tokens, std::size_t index, Obstacle::Kind kind) {
    const Token& token = tokens[index];
    const bool is_constant = token.text == "True" || token.text == "False" || token.text == "None";
    if (is_keyword(token.text) && !is_constant) return not_plain(construct_of_keyword(token.text));
    if (token.kind == TokenKind::String) {
        const std::string prefix = to_lower(token.text.substr(0, token.text.find_first_of("'\"")));
        if (prefix.find('f') != std::string::npos) return not_plain("an f-string");
        if (prefix.find('b') != std::string::npos) return not_plain("a string of bytes");
    }
    const auto refusal =
        kind == Obstacle::Kind::NoValue ? refuse_as_value(tokens, index) : refuse_after_value(token);
    if (refusal) return *refusal;
    return syntax_error(token.kind == TokenKind::Newline ? "the line ends too soon"
                                                         : "unexpected " + in_quotes(token.text));
}

Diagnostic refuse_end(const Tokens& tokens, const Lines& lines, std::size_t end) {
    const auto unclosed = std::find_if(tokens.rbegin(), tokens.rend(), [](const Token& token) {
        return token.kind == TokenKind::Invalid && token.text.find_first_of("([{") == 0;
    });
    const bool found = unclosed != tokens.rend();
    Diagnostic refusal = syntax_error(found ? "'" + std::string(unclosed->text) + "' was never closed"
                                            : "the file ends too soon");
    refusal.span = found ? lines.span(unclosed->text) : lines.span(end, end);
    return refusal;
}

}  // namespace

Diagnostic refusal_of(const Source& source, const Obstacle& obstacle) {
    const Tokens tokens = tokenize(source.text);
    const Lines lines = source.lines();
    const char* const place = source.text.data() + obstacle.at;
    const auto token =
        std::ranges::find_if(tokens, [&](const Token& each) { return each.text.data() >= place; });
    const bool starts_token = token != tokens.end() && token->text.data() == place;

    Diagnostic refusal;
    if (obstacle.kind == Obstacle::Kind::Unsupported)
        refusal = not_plain(obstacle.what);
    else if (obstacle.kind == Obstacle::Kind::Malformed)
        refusal = syntax_error(obstacle.what);
    else if (starts_token)
        refusal = refuse_token(tokens, static_cast<std::size_t>(token - tokens.begin()), obstacle.kind);
    else if (obstacle.at == source.text.size())
        refusal = refuse_end(tokens, lines, obstacle.at);
    else
        refusal = not_plain("this character");
    if (refusal.span.file.empty())
        refusal.span = starts_token ? lines.span(token->text) : lines.span(obstacle.at, obstacle.at);
    name_slip(source, refusal);
    return refusal;
}

}  // namespace animspec::script
