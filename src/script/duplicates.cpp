// Python keeps the last of a dict's equal keys without a word, so only the text can show them.
#include <optional>
#include <unordered_map>

#include "base/lines.hpp"
#include "base/text.hpp"
#include "script/source.hpp"
#include "script/text/syntax.hpp"

namespace animspec::script {
namespace {

constexpr std::size_t kMaxRepeats = 200;
constexpr int kMaxOriginDepth = 64;

struct Repeat {
    Phrase first;
    Phrase again;
    std::string label;
};

/// A key as a message shows it. Nothing for a computed key, which may differ each time.
std::optional<std::string> comparable_key(const Tokens& tokens, Phrase key) {
    const Token& start = tokens[key.begin];
    if (start.kind == TokenKind::Name && key.size() == 1) return std::string(start.text);
    std::optional<std::string> text = literal_key(tokens, key);
    if (text && start.kind == TokenKind::String) text->insert(0, 1, '"');  // 1 and "1" are two keys.
    return text;
}

void add_repeats(const Tokens& tokens, Phrase dict, std::vector<Repeat>& repeats) {
    const Display display = parse_display(tokens, dict);
    if (display.entries.size() < 2) return;
    std::unordered_map<std::string, Phrase> seen;
    for (const Display::Entry& entry : display.entries) {
        const auto key = comparable_key(tokens, entry.key);
        if (!key) continue;
        const auto [first, is_new] = seen.try_emplace(*key, entry.key);
        if (is_new || repeats.size() >= kMaxRepeats) continue;
        repeats.push_back(
            {first->second, entry.key, key->starts_with('"') ? in_quotes(key->substr(1)) : *key});
    }
}

bool holds_token(Phrase phrase, std::size_t token) {
    return phrase.begin <= token && token < phrase.end;
}

/// Extends `origin`, that of `value`, through the displays that hold `token`.
Origin origin_within(const Tokens& tokens, Phrase value, std::size_t token, const Origin& origin, int depth) {
    if (depth >= kMaxOriginDepth) return origin;
    const Display display = parse_display(tokens, value);
    for (std::size_t index = 0; index < display.items.size(); ++index) {
        if (holds_token(display.items[index], token))
            return origin_within(tokens, display.items[index], token, origin / index, depth + 1);
    }
    for (const Display::Entry& entry : display.entries) {
        if (!holds_token({entry.key.begin, entry.value.end}, token)) continue;
        const auto key =
            entry.is_keyword ? std::string(tokens[entry.key.begin].text) : literal_key(tokens, entry.key);
        if (!key) break;
        if (token == entry.key.begin) return (origin / *key).key();
        return origin_within(tokens, entry.value, token, origin / *key, depth + 1);
    }
    return origin;
}

/// Empty outside the spec's own variables: any clip may use such a dict, so any clip may allow it.
Origin origin_of_token(const Tokens& tokens, const Assignments& assignments, std::size_t token) {
    for (const char* name : {"ANIMATION", "ANIMATIONS", "MOTION"}) {
        const auto named = assignments.find(name);
        if (named == assignments.end()) continue;
        for (const Assignment& assignment : named->second) {
            if (assignment.binds() && holds_token(assignment.value, token))
                return origin_within(tokens, assignment.value, token, Origin() / name, 0);
        }
    }
    return {};
}

}  // namespace

void check_source(const Source& source, Diagnostics& diagnostics) {
    const Tokens tokens = tokenize(source.text);
    std::vector<Repeat> repeats;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind == TokenKind::Open && tokens[at].text == "{")
            add_repeats(tokens, {at, tokens[at].next}, repeats);
    }
    if (repeats.empty()) return;

    const Lines lines = source.lines();
    const Assignments assignments = find_assignments(tokens);
    for (const Repeat& repeat : repeats) {
        const int first_line = lines.span(text_of(tokens, repeat.first)).line;
        diagnostics.add(
            {Code::DuplicateKey,
             "the key " + repeat.label + " is already in this dict, on line " + std::to_string(first_line),
             "only the last value counts: merge the two entries, or remove or rename one",
             origin_of_token(tokens, assignments, repeat.again.begin),
             lines.span(text_of(tokens, repeat.again))});
    }
}

}  // namespace animspec::script
