#include "formats/bvh/scanner.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "formats/bvh/bvh.hpp"
#include "platform/transcode.hpp"

namespace animspec::bvh {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kLineBreaks = "\r\n";

bool is_blank(char byte) {
    return static_cast<unsigned char>(byte) <= ' ';
}

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// Nothing for UTF-8. Kana and the common kanji start with bytes that are no letters in Latin-1.
const char* encoding_of(std::string_view bytes) {
    if (is_utf16(bytes)) return "UTF-16";
    if (is_ascii(bytes)) return nullptr;
    std::string_view rest = bytes;
    while (const std::size_t length = utf8_character_length(rest)) rest.remove_prefix(length);
    if (rest.empty()) return nullptr;
    const auto is_japanese = [](unsigned char byte) { return byte > 0x80 && byte < 0xA0; };
    return std::any_of(bytes.begin(), bytes.end(), is_japanese) ? "CP932" : "LATIN1";
}

std::optional<double> whole_number_in(std::string_view word) {
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return number;
}

/// Some exporters write a plus sign, or their country's decimal comma.
std::optional<double> number_in(std::string_view word) {
    if (const std::optional<double> plain = whole_number_in(word)) return plain;
    std::string mended(word.substr(word.starts_with('+') ? 1 : 0));
    std::replace(mended.begin(), mended.end(), ',', '.');
    return whole_number_in(mended);
}

}  // namespace

bool has_signature(std::string_view bytes) {
    constexpr std::size_t kLookedAt = 256;
    if (is_utf16(bytes)) bytes.remove_prefix(2);
    if (bytes.starts_with(kUtf8Mark)) bytes.remove_prefix(kUtf8Mark.size());
    std::string letters(bytes.substr(0, kLookedAt));
    std::erase_if(letters, is_blank);
    return to_lower(letters).starts_with("hierarchy");
}

Scanner::Scanner(std::string_view bytes, Path path) : path_(std::move(path)), text_(bytes) {
    if (const char* encoding = encoding_of(bytes)) {
        Transcoded result = to_utf8(bytes, encoding).value_or(Transcoded{});
        converted_ = std::move(result.text);
        text_ = converted_;
        if (!result.is_whole)
            fail_at(text_.size(), "this is not text in UTF-8, UTF-16, Shift-JIS or Latin-1",
                    "if the file is a BVH, save it as UTF-8");
    }
    if (text_.starts_with(kUtf8Mark)) text_.remove_prefix(kUtf8Mark.size());
}

bool Scanner::at_end() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return at_ == text_.size();
}

bool Scanner::at_line_end() {
    for (; at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r'; ++at_) {
        if (!is_blank(text_[at_])) return false;
    }
    return true;
}

bool Scanner::take(std::string_view start) {
    if (at_end() || to_lower(text_.substr(at_, start.size())) != to_lower(start)) return false;
    at_ += start.size();
    return true;
}

void Scanner::expect(std::string_view start) {
    if (!take(start)) fail_for_lack_of(in_quotes(start));
}

std::string_view Scanner::word() {
    if (at_end()) return {};
    const std::size_t start = at_++;
    while (at_ < text_.size() && !is_blank(text_[at_]) && text_[at_] != '}') ++at_;
    return text_.substr(start, at_ - start);
}

double Scanner::number() {
    // Far beyond any length or angle, and small enough for sums of them to fit a float.
    constexpr double kLargest = 1e12;
    const std::size_t start = at_;
    const std::optional<double> found = number_in(word());
    if (found && std::abs(*found) <= kLargest) return *found;
    at_ = start;
    fail_for_lack_of(found && std::isfinite(*found) ? "a smaller number" : "a number");
}

std::string Scanner::name_and_brace() {
    std::string name;
    if (take("{")) return name;
    const std::size_t start = at_;
    const std::size_t end = std::min(text_.find('{', start), text_.size());
    const std::string_view before = text_.substr(start, end - start);
    name = before.substr(0, before.find_first_of(kLineBreaks));
    at_ += name.size();
    expect("{");
    while (is_blank(name.back())) name.pop_back();
    return name;
}

void Scanner::fail_at(std::size_t place, const std::string& cause, const std::string& help) const {
    int line = 1;
    for (std::size_t at = 0; at < place; ++at) {
        if (text_[at] == '\n' || (text_[at] == '\r' && !text_.substr(at).starts_with(kLineBreaks))) ++line;
    }
    throw Failure({Code::InvalidRig,
                   cause,
                   help.empty() ? "mend that line, or export the file again" : help,
                   {},
                   {.file = path_.string(), .line = line}});
}

void Scanner::fail_for_lack_of(const std::string& wanted) {
    const std::string_view found = word();
    if (found.empty()) fail_at(at_, "the file ends before " + wanted, "it is cut short: export it again");
    fail_at(at_, "expected " + wanted + ", but found " + in_quotes(found));
}

}  // namespace animspec::bvh
