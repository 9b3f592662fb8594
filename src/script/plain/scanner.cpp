#include "script/plain/scanner.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <optional>

#include "base/text.hpp"
#include "script/text/tokenizer.hpp"

namespace animspec::script {
namespace {

/// CPython's parser takes about a kilobyte for each, and so would refuse many more for want of memory.
constexpr int kMaxTokens = 500'000;

constexpr std::array<std::string_view, 35> kKeywords{
    "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
    "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
    "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
    "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"};

bool is_quote(char character) {
    return character == '"' || character == '\'';
}

/// Passes printable ASCII other than quotes and backslashes.
const char* end_of_simple_text(const char* place) {
    static constexpr auto kIsSimple = [] {
        std::array<bool, 256> simple{};
        for (std::size_t byte = ' '; byte <= '~'; ++byte)
            simple[byte] = byte != '"' && byte != '\'' && byte != '\\';
        return simple;
    }();
    while (kIsSimple[static_cast<unsigned char>(*place)]) ++place;
    return place;
}

/// Nothing unless all of `digits` is one number that fits.
template <class Number, class... Base>
std::optional<Number> whole_number_in(std::string_view digits, Base... base) {
    Number number{};
    const char* const end = digits.data() + digits.size();
    const std::from_chars_result parsed = std::from_chars(digits.data(), end, number, base...);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
    return number;
}

/// Whether a backslash and the start of `rest` mean one character, in every version and with no warning.
bool is_plain_escape(std::string_view rest) {
    if (rest.empty()) return false;
    if (std::string_view("\n\\'\"abfnrtv0123").find(rest.front()) != std::string_view::npos) return true;
    const std::size_t digits = hex_digits_of_escape(rest.front());
    if (digits == 0 || rest.size() <= digits) return false;
    const auto code = whole_number_in<std::uint32_t>(rest.substr(1, digits), 16);
    const bool is_surrogate = code >= 0xD800U && code <= 0xDFFFU;
    return code && *code <= 0x10FFFF && !is_surrogate;
}

}  // namespace

bool is_keyword(std::string_view name) {
    return std::ranges::binary_search(kKeywords, name);
}

void Scanner::stop(Obstacle::Kind kind, const char* place, std::string_view what) const {
    throw Obstacle{kind, static_cast<std::size_t>(place - text_.data()), what};
}

bool Scanner::find_statement() {
    while (true) {
        const char* const line = next_;
        while (*next_ == ' ' || *next_ == '\t') ++next_;
        if (*next_ == '#') skip_comment();
        if (at_end()) return false;
        if (*next_ != '\n') {
            if (next_ != line) stop(Obstacle::Kind::Malformed, next_, "unexpected indent");
            return true;
        }
        ++next_;
    }
}

void Scanner::advance(std::size_t bytes) {
    if (++tokens_ > kMaxTokens)
        stop(Obstacle::Kind::Unsupported, next_, "a file of more than 500,000 tokens");
    next_ += bytes;
    if (*next_ <= '#' || *next_ == '\\') skip_blanks();
}

void Scanner::skip_blanks() {
    while (true) {
        if (*next_ == ' ' || *next_ == '\t') {
            ++next_;
        } else if (*next_ == '\n' && depth_ > 0) {
            next_ += 1 + std::strspn(next_ + 1, " ");  // Indents are half of what `pprint` writes.
        } else if (*next_ == '#') {
            skip_comment();
        } else if (*next_ == '\\' && next_[1] == '\n' && next_[2] != '\0') {
            next_ += 2;
        } else {
            return;
        }
    }
}

void Scanner::skip_comment() {
    while (*next_ != '\n' && !at_end()) skip_character();
}

/// `read_source` leaves none of what this stops at, but a `Source` may come from elsewhere.
void Scanner::skip_character() {
    const auto byte = static_cast<unsigned char>(*next_);
    const std::size_t length = byte < 0x80 ? 1 : utf8_character_length(text_.substr(offset()));
    if (length == 0 || byte == '\0' || byte == '\r')
        stop(Obstacle::Kind::Unsupported, next_, "a byte that is not text");
    next_ += length;
}

bool Scanner::take(char symbol) {
    if (*next_ != symbol) return false;
    advance(1);
    return true;
}

bool Scanner::take(std::string_view symbol) {
    if (*next_ != symbol.front() || !text_.substr(offset()).starts_with(symbol)) return false;
    advance(symbol.size());
    return true;
}

void Scanner::expect(char symbol) {
    if (!take(symbol)) stop(Obstacle::Kind::NoSeparator, next_);
}

void Scanner::open_bracket() {
    ++depth_;
    advance(1);
}

void Scanner::close_bracket(char bracket) {
    --depth_;
    expect(bracket);
}

std::string_view Scanner::take_name() {
    if (is_digit(*next_)) return {};
    const char* end = next_;
    for (; is_name_character(*end); ++end) {
        // Python normalises such names, so that two spellings may be one variable.
        if (static_cast<unsigned char>(*end) >= 0x80)
            stop(Obstacle::Kind::Unsupported, end, "a character beyond ASCII, outside strings and comments,");
    }
    const std::string_view name(next_, end);
    if (!name.empty()) advance(name.size());
    return name;
}

bool Scanner::at_number() const {
    return is_digit(*next_) || (*next_ == '.' && is_digit(next_[1]));
}

void Scanner::skip_digits() {
    while (is_digit(*next_)) next_ += next_[1] == '_' && is_digit(next_[2]) ? 2 : 1;
}

Value Scanner::take_number() {
    const char* const start = next_;
    skip_digits();
    const char* const whole_end = next_;
    if (*next_ == '.') {
        ++next_;
        skip_digits();
    }
    if (*next_ == 'e' || *next_ == 'E') {
        next_ += next_[1] == '+' || next_[1] == '-' ? 2 : 1;
        if (!is_digit(*next_)) stop(Obstacle::Kind::Malformed, start, "invalid decimal literal");
        skip_digits();
    }
    std::string_view digits(start, next_);
    std::string without_underscores;
    if (digits.find('_') != std::string_view::npos) {
        std::remove_copy(start, next_, std::back_inserter(without_underscores), '_');
        digits = without_underscores;
    }
    if (is_name_character(*next_)) {
        const bool names_base = digits == "0" && std::strchr("xXoObB", *next_) != nullptr;
        if (names_base || *next_ == 'j' || *next_ == 'J')
            stop(Obstacle::Kind::Unsupported, start, "a number in this notation");
        stop(Obstacle::Kind::Malformed, start, "invalid decimal literal");
    }
    const bool is_real = next_ != whole_end;
    advance(0);
    if (is_real) {
        if (const auto real = whole_number_in<double>(digits)) return *real;
    } else if (const auto integer = whole_number_in<std::int64_t>(digits)) {
        if (*start == '0' && *integer != 0)
            stop(Obstacle::Kind::Malformed, start, "a whole number cannot start with 0");
        return *integer;
    }
    stop(Obstacle::Kind::Unsupported, start, "a number of this size");
}

bool Scanner::at_string() const {
    const char first = *next_;
    return is_quote(first) ||
           ((first == 'r' || first == 'R' || first == 'u' || first == 'U') && is_quote(next_[1]));
}

void Scanner::skip_escape() {
    if (!is_plain_escape(text_.substr(offset() + 1)))
        stop(Obstacle::Kind::Unsupported, next_, "this backslash escape");
    next_ += 2;
}

void Scanner::append_string(std::string& text) {
    const Token token = first_token(text_.substr(offset()));
    if (token.kind != TokenKind::String)
        stop(Obstacle::Kind::Malformed, next_, "unterminated string literal");
    const bool is_raw = *next_ == 'r' || *next_ == 'R';
    for (const char* const end = next_ + token.text.size(); next_ < end;) {
        if (*next_ == '\\' && !is_raw) {
            skip_escape();
        } else {
            skip_character();
        }
    }
    text.append(string_value(token.text).value());
    advance(0);
}

void Scanner::take_strings(std::string& text) {
    while (at_string()) {
        // Nearly all strings are a word or two, with no prefix and no escape.
        const char* const end = is_quote(*next_) ? end_of_simple_text(next_ + 1) : next_;
        if (end > next_ + 1 && *end == *next_) {
            text.append(next_ + 1, static_cast<std::size_t>(end - next_ - 1));
            advance(static_cast<std::size_t>(end - next_ + 1));
        } else {
            append_string(text);
        }
    }
}

}  // namespace animspec::script
