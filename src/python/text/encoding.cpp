#include "python/text/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "animspec/base/text.hpp"
#include "python/text/literal.hpp"

namespace animspec::python {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// Bytes 0x80 to 0x9F of Windows-1252, which is otherwise Latin-1.
constexpr std::u16string_view kWindowsCharacters = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

struct WideEncoding {
    const char* name;
    std::string_view mark;
    std::size_t width;
    std::size_t low_byte;
};

/// Widest first, since one mark starts another.
constexpr std::array<WideEncoding, 4> kWideEncodings{{{"UTF-32LE", "\xFF\xFE\0\0"sv, 4, 0},
                                                      {"UTF-32BE", "\0\0\xFE\xFF"sv, 4, 3},
                                                      {"UTF-16LE", "\xFF\xFE", 2, 0},
                                                      {"UTF-16BE", "\xFE\xFF", 2, 1}}};

std::optional<std::string> convert_to_utf8(std::string& bytes, const std::string& encoding) {
    std::string text(3 * bytes.size(), '\0');
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    char* input = bytes.data();
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv(converter, nullptr, nullptr, &output, &output_left);
    iconv_close(converter);
    if (input_left > 0) return std::nullopt;
    text.resize(text.size() - output_left);
    return text;
}

/// Without a mark, the sign is that much of the start is ASCII padded with zeros.
bool looks_like(std::string_view bytes, const WideEncoding& encoding) {
    if (bytes.starts_with(encoding.mark)) return true;
    const std::size_t units = std::min<std::size_t>(bytes.size(), 4096) / encoding.width;
    std::size_t padded = 0;
    for (std::size_t index = 0; index < units; ++index) {
        const std::string_view unit = bytes.substr(index * encoding.width, encoding.width);
        const auto zeros = static_cast<std::size_t>(std::count(unit.begin(), unit.end(), '\0'));
        if (zeros + 1 == encoding.width && unit[encoding.low_byte] != '\0') ++padded;
    }
    return 2 * padded > units;
}

/// The size of the valid UTF-8 that starts `text`.
std::size_t valid_utf8_size(std::string_view text) {
    std::size_t at = ascii_size(text);
    while (at < text.size()) {
        const bool is_ascii = static_cast<unsigned char>(text[at]) < 0x80;
        const std::size_t length = is_ascii ? 1 : utf8_character_length(text.substr(at));
        if (length == 0) break;
        at += length;
    }
    return at;
}

/// The name in a `coding:` comment on one of the first two lines, in lower case.
std::string declared_encoding(std::string_view text) {
    for (int count = 0; count < 2 && !text.empty(); ++count) {
        const std::string line = to_lower(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::size_t word = std::min(line.find("coding:"), line.find("coding="));
        if (word == std::string::npos || line[line.find_first_not_of(" \t")] != '#') continue;
        const std::size_t begin = std::min(line.find_first_not_of(" \t", word + 7), line.size());
        return line.substr(begin,
                           line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.", begin) - begin);
    }
    return {};
}

/// Keeps what is valid UTF-8, for a file that two editors have saved.
std::string from_windows_1252(std::string_view bytes) {
    std::string text;
    while (true) {
        const std::size_t valid = valid_utf8_size(bytes);
        text.append(bytes.substr(0, valid));
        if (valid == bytes.size()) return text;
        const auto byte = static_cast<unsigned char>(bytes[valid]);
        append_code_point(text, byte < 0xA0 ? kWindowsCharacters[byte - 0x80] : byte);
        bytes.remove_prefix(valid + 1);
    }
}

std::optional<std::string> from_legacy_encoding(std::string& bytes) {
    const std::string declared = declared_encoding(bytes);
    const std::string loose = loose_form(declared);
    for (const std::string_view western : {"", "ascii", "utf8", "utf8sig", "latin1", "iso88591", "cp1252"}) {
        if (loose == western) return from_windows_1252(bytes);
    }
    if (auto text = convert_to_utf8(bytes, declared)) return text;
    return convert_to_utf8(bytes, loose == "macroman" ? "macintosh" : loose);
}

std::optional<std::string> decode_with_mark(std::string bytes) {
    const bool may_be_wide = bytes.find('\0') != std::string::npos;
    for (const WideEncoding& encoding : kWideEncodings) {
        if (may_be_wide && looks_like(bytes, encoding)) return convert_to_utf8(bytes, encoding.name);
    }
    if (valid_utf8_size(bytes) == bytes.size()) return bytes;
    return from_legacy_encoding(bytes);
}

}  // namespace

std::size_t ascii_size(std::string_view text) {
    constexpr std::uint64_t high_bits = 0x8080808080808080U;
    std::size_t at = 0;
    for (std::uint64_t eight = 0; at + sizeof eight <= text.size(); at += sizeof eight) {
        std::memcpy(&eight, text.data() + at, sizeof eight);
        if ((eight & high_bits) != 0) break;
    }
    while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
    return at;
}

std::optional<std::string> decode_text(std::string bytes) {
    std::optional<std::string> text = decode_with_mark(std::move(bytes));
    if (text && text->starts_with(kUtf8Mark)) text->erase(0, kUtf8Mark.size());
    return text;
}

}  // namespace animspec::python
