#include "script/text/syntax.hpp"

#include "script/text/tokenizer.hpp"

namespace animspec::script {
namespace {

/// The first `text` outside brackets, or the phrase's end.
std::size_t find_token(const Tokens& tokens, Phrase phrase, std::string_view text) {
    std::size_t at = phrase.begin;
    while (at < phrase.end && tokens[at].text != text) at = tokens[at].next;
    return at;
}

bool has_token(const Tokens& tokens, Phrase phrase, std::string_view text) {
    return find_token(tokens, phrase, text) < phrase.end;
}

/// The parts that are not empty.
std::vector<Phrase> split_at(const Tokens& tokens, Phrase phrase, std::string_view separator) {
    std::vector<Phrase> parts;
    while (!phrase.empty()) {
        const std::size_t end = find_token(tokens, phrase, separator);
        if (end > phrase.begin) parts.push_back({phrase.begin, end});
        phrase.begin = end + 1;
    }
    return parts;
}

/// What lies within, if the phrase is one pair of brackets that opens with `open`.
std::optional<Phrase> inside(const Tokens& tokens, Phrase phrase, std::string_view open) {
    if (phrase.size() < 2 || tokens[phrase.begin].text != open || tokens[phrase.begin].next != phrase.end)
        return std::nullopt;
    return Phrase{phrase.begin + 1, phrase.end - 1};
}

void add_assignment(const Tokens& tokens, Phrase target, Assignment assignment, Assignments& assignments) {
    if (target.empty() || assignment.value.empty() || tokens[target.begin].kind != TokenKind::Name) return;
    assignment.name = {target.begin, target.begin + 1};
    const std::size_t annotation = find_token(tokens, target, ":");
    for (std::size_t at = target.begin + 1; at < annotation; at = tokens[at].next) {
        const auto subscript = inside(tokens, {at, tokens[at].next}, "[");
        if (!subscript || subscript->empty()) return;
        assignment.subscripts.push_back(*subscript);
    }
    assignments[tokens[target.begin].text].push_back(std::move(assignment));
}

/// `target.append(value)` and `target.update(value)`.
void add_method_call(const Tokens& tokens, Phrase statement, bool is_nested, Assignments& assignments) {
    const std::size_t dot = find_token(tokens, statement, ".");
    if (dot + 2 >= statement.end) return;
    const std::string_view method = tokens[dot + 1].text;
    const auto argument = inside(tokens, {dot + 2, statement.end}, "(");
    if (!argument || (method != "append" && method != "update")) return;
    // `update` takes the arguments of `dict`, so its whole call is the display.
    const Assignment change =
        method == "append" ? Assignment{{}, {}, *argument, Assignment::Kind::Append, is_nested}
                           : Assignment{{}, {}, {dot + 1, statement.end}, Assignment::Kind::Merge, is_nested};
    add_assignment(tokens, {statement.begin, dot}, change, assignments);
}

void add_statement(const Tokens& tokens, Phrase statement, bool is_nested, Assignments& assignments) {
    for (const std::string_view keyword :
         {"if", "elif", "else", "try", "except", "finally", "with", "for", "while"}) {
        if (statement.empty() || tokens[statement.begin].text != keyword) continue;
        statement.begin = find_token(tokens, statement, ":") + 1;
        is_nested = true;
    }
    add_method_call(tokens, statement, is_nested, assignments);
    const std::vector<Phrase> parts = split_at(tokens, statement, "=");
    for (std::size_t index = 0; index + 1 < parts.size(); ++index)
        add_assignment(tokens, parts[index], {{}, {}, parts.back()}, assignments);
}

std::size_t indent_of(const Tokens& tokens, Phrase line) {
    if (line.begin == 0) return 0;
    return static_cast<std::size_t>(tokens[line.begin].text.data() - tokens[line.begin - 1].text.data()) - 1;
}

void add_entries(const Tokens& tokens, Phrase body, bool is_call, Display& display) {
    for (const Phrase part : split_at(tokens, body, ",")) {
        const std::size_t middle = find_token(tokens, part, is_call ? "=" : ":");
        if (tokens[part.begin].text == "**")
            display.merged.push_back({part.begin + 1, part.end});
        else if (middle > part.begin && middle + 1 < part.end)
            display.entries.push_back({{part.begin, middle}, {middle + 1, part.end}, is_call});
        else if (is_call)
            display.merged.push_back(part);
    }
}

void add_items(const Tokens& tokens, Phrase body, Display& display) {
    for (const Phrase part : split_at(tokens, body, ",")) {
        if (tokens[part.begin].text == "*") return;
        display.items.push_back(part);
    }
}

}  // namespace

Assignments find_assignments(const Tokens& tokens) {
    Assignments assignments;
    std::optional<std::size_t> definition_indent;
    for (const Phrase line : split_at(tokens, {0, tokens.size()}, "\n")) {
        const std::size_t indent = indent_of(tokens, line);
        if (definition_indent && indent > *definition_indent) continue;
        const std::string_view first = tokens[line.begin].text;
        definition_indent.reset();
        if (first == "def" || first == "class" || first == "async") {
            definition_indent = indent;
            continue;
        }
        for (const Phrase statement : split_at(tokens, line, ";"))
            add_statement(tokens, statement, indent > 0, assignments);
    }
    return assignments;
}

Display parse_display(const Tokens& tokens, Phrase phrase) {
    const std::string_view first = tokens[phrase.begin].text;
    const bool is_call = first == "dict" || first == "OrderedDict" || first == "update";
    std::optional<Phrase> body;
    if (is_call)
        body = inside(tokens, {phrase.begin + 1, phrase.end}, "(");
    else if (has_token(tokens, phrase, ","))
        body = phrase;
    else
        body = inside(tokens, phrase, first);

    Display display;
    if (!body || has_token(tokens, *body, "for")) return display;
    if (is_call || (first == "{" && body->begin > phrase.begin))
        add_entries(tokens, *body, is_call, display);
    else
        add_items(tokens, *body, display);
    return display;
}

std::optional<Phrase> inside_parentheses(const Tokens& tokens, Phrase phrase) {
    const auto body = inside(tokens, phrase, "(");
    if (!body || body->empty() || has_token(tokens, *body, ",") || has_token(tokens, *body, "for"))
        return std::nullopt;
    return body;
}

std::optional<std::string> literal_key(const Tokens& tokens, Phrase phrase) {
    const Token& last = tokens[phrase.end - 1];
    if (last.kind == TokenKind::Number && phrase.size() == 1) return std::string(last.text);
    if (last.kind == TokenKind::Number && phrase.size() == 2 && tokens[phrase.begin].text == "-")
        return std::string(1, '-').append(last.text);
    std::string key;
    for (std::size_t at = phrase.begin; at < phrase.end; ++at) {
        const auto piece =
            tokens[at].kind == TokenKind::String ? string_value(tokens[at].text) : std::nullopt;
        if (!piece) return std::nullopt;
        key += *piece;
    }
    return key;
}

}  // namespace animspec::script
