#include "formats/gltf/outline.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/text.hpp"

namespace animspec::gltf {
namespace {

struct NotJson {};

// Each of these takes the place where something starts, and returns the place after it. They are no methods,
// so that the place stays in a register.
using Place = const char*;

char peek(Place at, Place end) {
    return at == end ? '\0' : *at;
}

Place after_spaces(Place at, Place end) {
    while (at != end && *at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) ++at;
    return at;
}

/// Escapes and UTF-8 are rare, and the parser knows their rules.
[[gnu::noinline]] Place after_unusual_string(Place start, Place end) {
    Place at = start + 1;
    while (at != end && *at != '"') at += *at == '\\' && at + 1 != end ? 2 : 1;
    if (at == end || !Json::accept(start, at + 1)) throw NotJson();
    return at + 1;
}

/// Eight bytes at a time, since most strings are keys of about that length.
Place after_string(Place start, Place end) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t kEach = 0x0101010101010101;
    for (Place at = start + 1; end - at >= 8; at += 8) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, at, 8);
        // The top bit of the first quote, backslash, control character or byte beyond ASCII is set.
        const std::uint64_t marks = (((bytes ^ kEach * '"') - kEach) | ((bytes ^ kEach * '\\') - kEach) |
                                     (bytes - kEach * ' ') | bytes) &
                                    kEach * 0x80;
        if (marks == 0) continue;
        at += std::countr_zero(marks) / 8;
        if (*at == '"') return at + 1;
        break;
    }
    return after_unusual_string(start, end);
}

Place after_digits(Place start, Place end) {
    Place at = start;
    while (at != end && *at >= '0' && *at <= '9') ++at;
    if (at == start) throw NotJson();
    return at;
}

Place after_number(Place at, Place end) {
    if (*at == '-') ++at;
    at = peek(at, end) == '0' ? at + 1 : after_digits(at, end);
    if (peek(at, end) == '.') at = after_digits(at + 1, end);
    if (peek(at, end) != 'e' && peek(at, end) != 'E') return at;
    ++at;
    return after_digits(peek(at, end) == '-' || peek(at, end) == '+' ? at + 1 : at, end);
}

Place after_scalar(Place at, Place end) {
    const char first = peek(at, end);
    if (first == '"') return after_string(at, end);
    if (first == '-' || (first >= '0' && first <= '9')) return after_number(at, end);
    for (const std::string_view word : {"true", "false", "null"}) {
        if (std::string_view(at, end).starts_with(word)) return at + word.size();
    }
    throw NotJson();
}

/// With its colon.
Place after_key(Place at, Place end) {
    if (peek(at, end) != '"') throw NotJson();
    at = after_spaces(after_string(at, end), end);
    if (peek(at, end) != ':') throw NotJson();
    return after_spaces(at + 1, end);
}

/// Of a value that lies `depth` lists and objects deep.
[[gnu::flatten]] Place after_value(Place at, Place end, std::size_t depth) {
    std::array<char, kMaxJsonDepth> closers;
    std::size_t open = 0;
    while (true) {
        const char first = peek(at, end);
        if (first == '{' || first == '[') {
            if (depth + open == kMaxJsonDepth) throw NotJson();
            closers[open++] = first == '{' ? '}' : ']';
            at = after_spaces(at + 1, end);
            if (peek(at, end) != closers[open - 1]) {
                if (first == '{') at = after_key(at, end);
                continue;
            }
        } else {
            at = after_scalar(at, end);
        }
        for (; open > 0; --open, ++at) {
            at = after_spaces(at, end);
            if (peek(at, end) != closers[open - 1]) break;
        }
        if (open == 0) return at;
        if (peek(at, end) != ',') throw NotJson();
        at = after_spaces(at + 1, end);
        if (closers[open - 1] == '}') at = after_key(at, end);
    }
}

/// Steps over JSON and checks its grammar, building nothing.
class Skimmer {
public:
    explicit Skimmer(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    char next() {
        at_ = after_spaces(at_, end_);
        return peek(at_, end_);
    }

    std::string_view value(std::size_t depth) {
        const Place start = after_spaces(at_, end_);
        at_ = after_value(start, end_, depth);
        return {start, at_};
    }

    /// `read` is given each key with its quotes, and must step over its value.
    std::string_view members(const auto& read) {
        return sequence('{', '}', [&] {
            if (next() != '"') throw NotJson();
            const std::string_view key = value(0);
            expect(':');
            read(key);
        });
    }

    std::string_view items(const auto& read) { return sequence('[', ']', read); }

private:
    void expect(char mark) {
        if (!take(mark)) throw NotJson();
    }

    bool take(char mark) {
        if (next() != mark) return false;
        ++at_;
        return true;
    }

    std::string_view sequence(char open, char close, const auto& read) {
        expect(open);
        const Place start = at_ - 1;
        if (take(close)) return {start, at_};
        do {
            read();
        } while (take(','));
        expect(close);
        return {start, at_};
    }

    Place at_;
    Place end_;
};

void read_items(Skimmer& skimmer, std::vector<std::string_view>& texts) {
    texts.clear();
    skimmer.items([&] { texts.push_back(skimmer.value(2)); });
}

void read_animations(Skimmer& skimmer, LongLists& lists) {
    lists.animations.clear();
    lists.headings.clear();
    skimmer.items([&] {
        if (skimmer.next() != '{') refuse(R"("animations" must be a list of objects)");
        Json& heading = lists.headings.emplace_back(Json::object());
        lists.animations.push_back(skimmer.members([&](std::string_view key) {
            const std::string_view value = skimmer.value(3);
            if (key != R"("channels")" && key != R"("samplers")")
                heading[parse_json(key).get<std::string>()] = parse_json(value);
        }));
    });
}

/// Of two equal keys the later wins, as in JavaScript.
void read_member(Skimmer& skimmer, const std::string& key, Outline& outline, std::string& rest) {
    const bool is_list = skimmer.next() == '[';
    if (key == "accessors" || key == "bufferViews" || key == "animations") {
        if (!is_list && skimmer.value(1) != "null") refuse(in_quotes(key) + " must be a list");
        if (is_list && key == "animations") return read_animations(skimmer, outline.lists);
        if (is_list) read_items(skimmer, key == "accessors" ? outline.lists.accessors : outline.lists.views);
        return;
    }
    if (key == "nodes") outline.nodes.clear();
    const std::string_view value = key == "nodes" && is_list
                                       ? skimmer.items([&] { outline.nodes.push_back(skimmer.value(2)); })
                                       : skimmer.value(1);
    rest.append(rest.empty() ? "" : ",").append(Json(key).dump()).append(":").append(value);
}

/// Judged by its first member, as a program lays all of them out alike.
bool is_compact(std::string_view text) {
    return text.substr(0, text.find(':') + 2).find_first_of("\t\r\n") == std::string_view::npos;
}

}  // namespace

Outline outline_of(std::string_view text) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    try {
        Skimmer skimmer(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
        Outline outline{.is_compact = is_compact(text)};
        std::string rest;
        skimmer.members([&](std::string_view key) {
            read_member(skimmer, parse_json(key).get<std::string>(), outline, rest);
        });
        if (skimmer.next() != '\0') throw NotJson();
        outline.json = parse_json("{" + rest + "}");
        return outline;
    } catch (const NotJson&) {
        // The parser says where it is damaged. What it accepts is no object, which is refused later.
        return {parse_json(text)};
    }
}

}  // namespace animspec::gltf
