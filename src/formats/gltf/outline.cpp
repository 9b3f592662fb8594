#include "formats/gltf/outline.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"

namespace animspec::gltf {
namespace {

struct NotJson {};

/// Steps over JSON and checks its grammar, building nothing.
class Skimmer {
public:
    explicit Skimmer(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    char next() {
        if (at_ != end_ && *at_ > ' ') return *at_;
        while (at_ != end_ && (*at_ == ' ' || *at_ == '\n' || *at_ == '\r' || *at_ == '\t')) ++at_;
        return at_ == end_ ? '\0' : *at_;
    }

    std::string_view value(std::size_t depth) {
        next();
        const char* start = at_;
        skip(depth);
        return {start, at_};
    }

    /// `read` is given each key with its quotes, and must step over its value.
    std::string_view members(const auto& read) {
        return sequence('{', '}', [&] {
            if (next() != '"') throw NotJson();
            const std::string_view key = string();
            expect(':');
            read(key);
        });
    }

    std::string_view items(const auto& read) { return sequence('[', ']', read); }

private:
    void expect(char mark) {
        if (!take(mark)) throw NotJson();
    }

    bool take(char mark) { return next() == mark && take_here(mark); }

    bool take_here(char mark) {
        if (at_ == end_ || *at_ != mark) return false;
        ++at_;
        return true;
    }

    std::string_view sequence(char open, char close, const auto& read) {
        expect(open);
        const char* start = at_ - 1;
        if (take(close)) return {start, at_};
        do {
            read();
        } while (take(','));
        expect(close);
        return {start, at_};
    }

    [[gnu::flatten]] void skip(std::size_t depth) {
        const char first = next();
        if (first == '"') {
            string();
        } else if (first == '-' || (first >= '0' && first <= '9')) {
            number();
        } else if (first != '{' && first != '[') {
            word();
        } else if (depth == kMaxJsonDepth) {
            throw NotJson();
        } else if (first == '{') {
            members([&](std::string_view /*key*/) { skip(depth + 1); });
        } else {
            items([&] { skip(depth + 1); });
        }
    }

    std::string_view string() {
        static constexpr auto kIsPlain = [] {
            std::array<bool, 256> plain{};
            for (int byte = ' '; byte < 0x80; ++byte) plain[byte] = byte != '"' && byte != '\\';
            return plain;
        }();
        const char* start = at_;
        const char* at = start + 1;
        while (at != end_ && kIsPlain[static_cast<unsigned char>(*at)]) ++at;
        if (at == end_ || *at != '"') return unusual_string();
        at_ = at + 1;
        return {start, at_};
    }

    /// Escapes and UTF-8 are rare, and the parser knows their rules.
    [[gnu::noinline]] std::string_view unusual_string() {
        const char* start = at_;
        const char* at = start + 1;
        while (at != end_ && *at != '"') at += *at == '\\' && at + 1 != end_ ? 2 : 1;
        if (at == end_) throw NotJson();
        at_ = at + 1;
        if (!Json::accept(start, at_)) throw NotJson();
        return {start, at_};
    }

    void digits() {
        const char* at = at_;
        while (at != end_ && *at >= '0' && *at <= '9') ++at;
        if (std::exchange(at_, at) == at) throw NotJson();
    }

    void number() {
        take_here('-');
        if (!take_here('0')) digits();
        if (take_here('.')) digits();
        if (!take_here('e') && !take_here('E')) return;
        if (!take_here('-')) take_here('+');
        digits();
    }

    void word() {
        for (const std::string_view known : {"true", "false", "null"}) {
            if (!std::string_view(at_, end_).starts_with(known)) continue;
            at_ += known.size();
            return;
        }
        throw NotJson();
    }

    const char* at_;
    const char* end_;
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
    return text.substr(0, text.find(':') + 2).find_first_of(" \t\r\n") == std::string_view::npos;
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
