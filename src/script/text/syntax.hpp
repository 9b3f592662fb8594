// The little of Python's grammar that says where data is written: assignments and displays.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "script/text/tokenizer.hpp"

namespace animspec::script {

using Tokens = std::vector<Token>;

/// The tokens from `begin` up to `end`, in which brackets balance.
struct Phrase {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin >= end; }
    std::size_t size() const { return end - begin; }
};

/// The text from a phrase's first token to its last.
inline std::string_view text_of(const Tokens& tokens, Phrase phrase) {
    const std::string_view last = tokens[phrase.end - 1].text;
    return {tokens[phrase.begin].text.data(), last.data() + last.size()};
}

/// `name = value`, or `name[a][b] = value`, or a call that adds `value` to either.
struct Assignment {
    enum class Kind { Set, Append, Merge };

    Phrase name;
    std::vector<Phrase> subscripts;
    Phrase value;
    Kind kind = Kind::Set;
    bool is_nested = false;  ///< In a loop or a branch, so it may run any number of times.

    bool binds() const { return kind == Kind::Set && subscripts.empty(); }
};

/// By name, in the file's order.
using Assignments = std::unordered_map<std::string_view, std::vector<Assignment>>;

/// Those outside functions and classes.
Assignments find_assignments(const Tokens& tokens);

/// One level of `{...}`, `dict(...)`, `[...]` or `(...)`.
struct Display {
    struct Entry {
        Phrase key;
        Phrase value;
        bool is_keyword = false;  ///< `dict(key=value)`
    };

    std::vector<Entry> entries;
    std::vector<Phrase> merged;  ///< `**other`, and `dict(other)`.
    std::vector<Phrase> items;   ///< Only those whose index is certain.
};

/// Empty for any other expression, and for a comprehension.
Display parse_display(const Tokens& tokens, Phrase phrase);

/// What lies within parentheses that only group, if `phrase` is that.
std::optional<Phrase> inside_parentheses(const Tokens& tokens, Phrase phrase);

/// The dict key that a literal becomes in a `Value`.
std::optional<std::string> literal_key(const Tokens& tokens, Phrase phrase);

}  // namespace animspec::script
