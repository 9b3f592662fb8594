#include "script/slips.hpp"

#include <array>

#include "base/lines.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "script/text/syntax.hpp"

namespace animspec::script {
namespace {

constexpr std::size_t kMaxListedWords = 30;
constexpr std::string_view kNameTheDict = "write `ANIMATION = ` before the first brace";

struct Slip {
    std::string_view text;
    std::string message;
    std::string help;
};

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return contains(words, word);
}

bool is_operand(const Token& token) {
    if (token.kind != TokenKind::Name)
        return token.kind == TokenKind::Number || token.kind == TokenKind::String;
    return !is_among(token.text, {"and", "as", "async", "await", "else", "for", "from", "if", "in", "is",
                                  "lambda", "not", "or", "yield"});
}

bool ends_operand(const Token& token) {
    return token.kind == TokenKind::Close || is_operand(token);
}

/// As opposed to a division, which has an operand on each side.
bool starts_foreign_comment(const Tokens& tokens, std::size_t at) {
    const bool has_next = at + 1 < tokens.size();
    if (tokens[at].text == "/") return has_next && tokens[at + 1].text.starts_with('*');
    if (tokens[at].text != "//") return false;
    if (at == 0 || !has_next || !ends_operand(tokens[at - 1]) || tokens[at + 1].kind == TokenKind::Newline)
        return true;
    return at + 2 < tokens.size() && is_operand(tokens[at + 1]) && is_operand(tokens[at + 2]);
}

std::optional<Slip> foreign_text_at(const Tokens& tokens, std::size_t at) {
    const std::string_view text = tokens[at].text;
    if (starts_foreign_comment(tokens, at))
        return Slip{text, "this is not how a Python comment starts", "write # in place of // or /* */"};
    if (text == "\x1B")
        return Slip{text, "the text holds a terminal's colour codes", "copy it again without colour"};
    if (text == "`")
        return Slip{text, "a Markdown fence or backtick is not Python",
                    "keep one block of code, without the text around it"};
    if (tokens[at].kind == TokenKind::String) return std::nullopt;
    for (const std::string_view sign : {"°", "º"}) {
        if (text.ends_with(sign) && (tokens[at].kind == TokenKind::Number || text == sign))
            return Slip{text, "a number cannot have a degree sign",
                        "remove the °, and write the number alone"};
    }
    return std::nullopt;
}

/// Whether the token at `at`, within brackets, starts an entry although the one before has not ended.
bool lacks_comma_before(const Tokens& tokens, std::size_t at, bool after_colon) {
    const Token& before = tokens[at - 1];
    const Token& token = tokens[at];
    if (!ends_operand(before) || !(is_operand(token) || token.text == "{")) return false;
    if (before.kind != TokenKind::String || token.kind != TokenKind::String) return true;
    return after_colon &&
           tokens[at + 1].text == ":";  // Strings side by side are one, unless the second is a key.
}

/// `(1, 2) (3, 4)` is a call and `[1, 2] [3, 4]` an index, so they fail only when they run.
bool lacks_comma_between_lists(const Tokens& tokens, std::size_t previous, std::size_t at) {
    return tokens[previous].kind == TokenKind::Open && tokens[at].kind == TokenKind::Open &&
           is_among(tokens[previous - 1].text, {"[", "(", ",", ":"});
}

Slip comma_slip(const Token& before) {
    return {before.text, "a comma is missing after this entry", "put a comma between it and the next"};
}

/// The first slip in the brackets that `open` starts, as the index of the token after the gap.
std::optional<std::size_t> missing_comma(const Tokens& tokens, std::size_t open, bool ran) {
    bool after_colon = false;
    std::size_t previous = open + 1;
    for (std::size_t at = open + 1; at + 1 < tokens[open].next; previous = at, at = tokens[at].next) {
        if (is_among(tokens[at].text, {":", ","})) after_colon = tokens[at].text == ":";
        if (at == previous) continue;
        if (!ran && tokens[open].text == "{" && !after_colon) continue;  // After a key, a colon is missing.
        if (ran ? lacks_comma_between_lists(tokens, previous, at)
                : lacks_comma_before(tokens, at, after_colon))
            return at;
    }
    return std::nullopt;
}

/// The first slip whose entry starts no later than the line that Python blames or, if it `ran`, on that line.
std::optional<Slip> find_slip(const Tokens& tokens, std::string_view blamed, bool ran) {
    std::optional<Slip> comma;
    const char* const blamed_end = blamed.data() + blamed.size();
    for (std::size_t at = 0; at < tokens.size() && tokens[at].text.data() <= blamed_end; ++at) {
        if (comma && tokens[at].text.data() > comma->text.data()) break;
        if (auto slip = ran ? std::nullopt : foreign_text_at(tokens, at)) return slip;
        if (tokens[at].kind != TokenKind::Open) continue;
        const auto gap = missing_comma(tokens, at, ran);
        if (!gap) continue;
        std::size_t entry = at + 1;
        while (tokens[entry].next < *gap) entry = tokens[entry].next;
        const char* const start = tokens[entry].text.data();
        if (start <= blamed_end && (!ran || start >= blamed.data())) comma = comma_slip(tokens[*gap - 1]);
    }
    return comma;
}

/// The opening brace of a statement that is only a dict, in a file that assigns nothing.
std::optional<std::string_view> bare_dict(const Tokens& tokens) {
    std::optional<std::string_view> brace;
    for (std::size_t at = 0; at < tokens.size(); at = tokens[at].next) {
        if (tokens[at].text == "=") return std::nullopt;
        const bool starts_line = at == 0 || tokens[at - 1].kind == TokenKind::Newline;
        if (!brace && starts_line && tokens[at].text == "{") brace = tokens[at].text;
    }
    return brace;
}

/// Python stops at the first of JSON's words, so the help lists the rest.
void add_other_json_words(const Tokens& tokens, const Lines& lines, Diagnostic& failure) {
    const Assignments defined = find_assignments(tokens);
    std::vector<std::string> places;
    for (const Token& token : tokens) {
        if (!is_among(token.text, {"true", "false", "null"}) || defined.contains(token.text)) continue;
        const SourceSpan span = lines.span(token.text);
        if (span.line == failure.span.line && span.column == failure.span.column) continue;
        if (places.size() == kMaxListedWords) {
            places.emplace_back("and more");
            break;
        }
        const char* own = token.text == "true" ? "True" : token.text == "false" ? "False" : "None";
        places.push_back(std::string(own).append(" on line ").append(std::to_string(span.line)));
    }
    if (!places.empty()) failure.help += "; also write " + join(places, ", ");
    if (bare_dict(tokens)) failure.help.append("; and ").append(kNameTheDict);
}

bool has_curly_quote(std::string_view line) {
    constexpr std::array<std::string_view, 4> quotes{"“", "”", "‘", "’"};
    return std::ranges::any_of(quotes, [&](auto quote) { return line.find(quote) != line.npos; });
}

std::optional<Diagnostic> trailing_comma(const Source& source, std::string_view name) {
    const Tokens tokens = tokenize(source.text);
    const Assignments assignments = find_assignments(tokens);
    const auto named = assignments.find(name);
    if (named == assignments.end()) return std::nullopt;
    const std::string_view last = tokens[named->second.back().value.end - 1].text;
    if (last != ",") return std::nullopt;
    return Diagnostic{Code::InvalidValue,
                      "this comma makes " + std::string(name) + " a tuple",
                      "remove the comma",
                      {},
                      source.lines().span(last)};
}

}  // namespace

void name_slip(const Source& source, Diagnostic& failure) {
    const Tokens tokens = tokenize(source.text);
    const Lines lines = source.lines();
    if (failure.help.ends_with("not JSON")) add_other_json_words(tokens, lines, failure);
    const bool ran = failure.message.starts_with("TypeError");
    const bool is_syntax = failure.message.starts_with("SyntaxError");
    const std::string_view blamed = lines.text_of(failure.span.line);
    if (!(ran || is_syntax) || blamed.empty()) return;
    if (is_syntax && has_curly_quote(blamed) &&
        (failure.message.find("U+201") != std::string::npos ||
         failure.message.find("unterminated") != std::string::npos)) {
        failure.help = "write straight quotes in place of the curly ones";
    } else if (const std::optional<Slip> slip = find_slip(tokens, blamed, ran)) {
        failure.message = (ran ? "TypeError: " : "SyntaxError: ") + slip->message;
        failure.help = slip->help;
        failure.span = lines.span(slip->text);
    }
}

std::optional<Diagnostic> find_silent_slip(const Source& source, const Value& globals) {
    bool defines_any = false;
    for (const std::string_view name : kSpecVariables) {
        const Value* value = globals.find(name);
        defines_any = defines_any || value != nullptr;
        if (value == nullptr || !value->is_list() || value->list().size() != 1) continue;
        if (name == "ANIMATIONS" && value->list().front().is_dict()) continue;
        if (auto slip = trailing_comma(source, name)) return slip;
    }
    if (defines_any) return std::nullopt;
    const auto brace = bare_dict(tokenize(source.text));
    if (!brace) return std::nullopt;
    return Diagnostic{Code::NoAnimation,
                      "this dict has no name, so the file defines no ANIMATION",
                      std::string(kNameTheDict),
                      {},
                      source.lines().span(*brace)};
}

std::optional<std::string> foreign_word_help(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> words{
        {{"true", "True"}, {"false", "False"}, {"null", "None"}, {"none", "None"}, {"nil", "None"}}};
    for (const auto& [foreign, own] : words) {
        if (to_lower(name) == foreign) return "write " + std::string(own) + ": a spec is Python, not JSON";
    }
    return std::nullopt;
}

}  // namespace animspec::script
