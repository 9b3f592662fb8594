#include "script/text/pasted.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "script/text/tokenizer.hpp"

namespace animspec::script {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMaxCurlyStringBytes = 2000;

/// A line that opens or closes a Markdown block.
struct Fence {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string language;
};

struct LookAlikes {
    std::string_view characters;
    std::string_view plain;
};

constexpr std::array<LookAlikes, 3> kLookAlikes{{
    {"\u00A0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u202F\u205F\u3000", " "},
    {"\u00AD\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF", ""},
    {"\u2010\u2011\u2012\u2013\u2212\uFF0D", "-"},
}};
constexpr std::array<LookAlikes, 2> kCurlyQuotes{{{"“”„", "\""}, {"‘’‚", "'"}}};

std::string_view first_character(std::string_view text) {
    return take_character(text).bytes;
}

bool stands_for(std::string_view character, const LookAlikes& kind) {
    return character.size() > 1 && kind.characters.find(character) != kNowhere;
}

/// Those outside strings, since a docstring may hold Markdown.
std::vector<Fence> find_fences(std::string_view text) {
    std::vector<Fence> fences;
    std::size_t line_end = 0;
    for (const Token& token : tokenize(text)) {
        const auto at = static_cast<std::size_t>(token.text.data() - text.data());
        if (at < line_end || !(text.substr(at).starts_with("```") || text.substr(at).starts_with("~~~")))
            continue;
        const std::size_t begin = text.rfind('\n', at) + 1;
        line_end = std::min(text.find('\n', at), text.size());
        if (text.find_first_not_of(" \t", begin) != at) continue;
        const std::size_t word = std::min(text.find_first_not_of("`~ \t", at), line_end);
        fences.push_back({begin, line_end, to_lower(text.substr(word, line_end - word))});
    }
    return fences;
}

/// The blocks that are marked as Python or, without any, those that are not marked.
std::vector<std::string_view> code_blocks(std::string_view text, std::vector<Fence> fences) {
    const bool lacks_opening =
        fences.size() == 1 && fences[0].language.empty() && text.find('=', fences[0].end) == kNowhere;
    if (lacks_opening) fences.insert(fences.begin(), Fence{});
    if (fences.size() % 2 == 1) fences.push_back({text.size(), text.size(), ""});
    std::vector<std::string_view> marked;
    std::vector<std::string_view> unmarked;
    for (std::size_t index = 0; index < fences.size(); index += 2) {
        const Fence& open = fences[index];
        const std::string_view block = text.substr(open.end, fences[index + 1].begin - open.end);
        if (open.language.starts_with("py")) marked.push_back(block);
        if (open.language.empty() || fences.size() == 2) unmarked.push_back(block);
    }
    return marked.empty() ? unmarked : marked;
}

/// Whether code can go on with `rest` after a string. If not, the quote before it was an apostrophe.
bool may_follow_string(std::string_view rest, const LookAlikes& quotes) {
    while (!rest.empty() && (rest.front() == ' ' || stands_for(first_character(rest), kLookAlikes[0])))
        rest.remove_prefix(first_character(rest).size());
    if (rest.empty() || std::string_view(",:;)]}+*%.=#\t\n").find(rest.front()) != kNowhere) return true;
    if (stands_for(first_character(rest), quotes)) return true;
    constexpr std::array<std::string_view, 7> keywords{"if ", "else ", "for ", "in ", "not ", "and ", "or "};
    return std::ranges::any_of(keywords, [&](auto word) { return rest.starts_with(word); });
}

/// The size of three curly quotes that start `text`, or 0. Each takes three bytes.
std::size_t triple_size(std::string_view text, const LookAlikes& quotes) {
    for (std::size_t at = 0; at < 9; at += 3) {
        if (at >= text.size() || !stands_for(first_character(text.substr(at)), quotes)) return 0;
    }
    return 9;
}

/// Appends the string that a curly quote opens, and returns its size in `rest`: 0 if its end is in doubt.
std::size_t append_curly_string(std::string& plain, std::string_view rest, const LookAlikes& quotes) {
    const bool is_triple = triple_size(rest, quotes) > 0;
    const std::size_t begin = is_triple ? 9 : 3;
    const std::size_t limit = is_triple ? rest.size() : std::min(rest.size(), kMaxCurlyStringBytes);
    for (std::size_t at = begin; at < limit; ++at) {
        const std::string_view character = first_character(rest.substr(at));
        const bool is_straight = character == quotes.plain;
        if (!is_triple && character == "\n") break;
        if (!is_straight && !stands_for(character, quotes)) continue;
        const std::size_t end = at + (is_triple ? triple_size(rest.substr(at), quotes) : character.size());
        if (end > at && may_follow_string(rest.substr(end), quotes)) {
            const std::string quote(is_triple ? 3 : 1, quotes.plain.front());
            plain.append(quote).append(rest.substr(begin, at - begin)).append(quote);
            return end;
        }
        if (!is_triple && (is_straight || quotes.plain == "\"")) break;
    }
    return 0;
}

/// Appends the plain form of what starts `rest`, and returns how much of `rest` that was.
std::size_t append_plain(std::string& plain, std::string_view rest) {
    std::string_view piece = first_character(rest);
    if (piece == "#") piece = rest.substr(0, rest.find('\n'));
    if (piece == "\"" || piece == "'") piece = first_token(rest).text;
    if (static_cast<unsigned char>(piece.front()) >= 0x80) {
        for (const LookAlikes& kind : kLookAlikes) {
            if (!stands_for(piece, kind)) continue;
            plain.append(kind.plain);
            return piece.size();
        }
        for (const LookAlikes& quotes : kCurlyQuotes) {
            if (!stands_for(piece, quotes)) continue;
            if (const std::size_t size = append_curly_string(plain, rest, quotes); size > 0) return size;
        }
    }
    plain.append(piece);
    return piece.size();
}

/// The indent of the first line that is not blank or a comment.
std::string_view first_indent(std::string_view text) {
    std::size_t at = text.find_first_not_of(" \t\n");
    while (at != kNowhere && text[at] == '#') at = text.find_first_not_of(" \t\n", text.find('\n', at));
    if (at == kNowhere) return {};
    const std::size_t begin = text.rfind('\n', at) + 1;
    return text.substr(begin, at - begin);
}

}  // namespace

void remove_fence(std::string& text) {
    if (text.find("```") == kNowhere && text.find("~~~") == kNowhere) return;
    const std::vector<std::string_view> blocks = code_blocks(text, find_fences(text));
    if (blocks.size() != 1) return;
    const auto lines_before = std::count(std::string_view(text).data(), blocks.front().data(), '\n');
    text = std::string(static_cast<std::size_t>(lines_before), '\n').append(blocks.front());
}

void replace_typography(std::string& text) {
    if (is_ascii(text)) return;
    std::string plain;
    plain.reserve(text.size());
    for (std::string_view rest = text; !rest.empty();) rest.remove_prefix(append_plain(plain, rest));
    text = std::move(plain);
}

void remove_common_indent(std::string& text) {
    const std::string_view indent = first_indent(text);
    if (indent.empty()) return;
    // Lines within brackets and strings stay as they are, and so keep their columns.
    std::string flush;
    std::size_t copied = 0;
    bool starts_statement = true;
    for (const Token& token : tokenize(text)) {
        const bool is_newline = token.kind == TokenKind::Newline;
        if (starts_statement && !is_newline) {
            const std::size_t line =
                text.rfind('\n', static_cast<std::size_t>(token.text.data() - text.data())) + 1;
            if (text.compare(line, indent.size(), indent) != 0) return;
            flush.append(text, copied, line - copied);
            copied = line + indent.size();
        }
        starts_statement = is_newline;
    }
    text = flush.append(text, copied);
}

}  // namespace animspec::script
