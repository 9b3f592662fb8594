#include "script/text/encoding.hpp"

#include <algorithm>
#include <cstring>

#include "base/lines.hpp"
#include "base/text.hpp"
#include "platform/transcode.hpp"

namespace animspec::script {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// At the end of `readable`, which is all that can be shown.
[[noreturn]] void refuse_text(const Path& path, std::string_view readable, std::string message,
                              std::string help) {
    throw Failure({Code::PythonError,
                   std::move(message),
                   std::move(help),
                   {},
                   Lines(path, readable).span(readable.size(), readable.size())});
}

/// As PEP 263 has it: in a comment on the first line, or on the second if the first holds no code.
std::string declared_encoding(std::string_view text) {
    for (int count = 0; count < 2; ++count) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
        line.remove_prefix(std::min(line.find_first_not_of(" \t\f"), line.size()));
        if (!line.empty() && !line.starts_with('#')) break;
        const std::size_t word = std::min(line.find("coding:"), line.find("coding="));
        if (word == std::string_view::npos) continue;
        line.remove_prefix(
            std::min(line.find_first_not_of(" \t", word + std::strlen("coding:")), line.size()));
        const std::string name = to_lower(line);
        return name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_."));
    }
    return {};
}

/// What iconv calls an encoding of Python's.
std::string iconv_name(const std::string& declared) {
    const std::string name = loose_form(declared);
    if (name.empty() || name.starts_with("utf8")) return "utf8";
    if (name.starts_with("windows")) return "cp" + name.substr(std::strlen("windows"));
    if (name == "shiftjis" || name == "sjis") return "cp932";  // iconv's own has a yen sign for a backslash.
    return name == "macroman" ? "macintosh" : name;
}

std::string convert_to_utf8(std::string_view bytes, const std::string& declared, const Path& path) {
    std::optional<Transcoded> converted = to_utf8(bytes, iconv_name(declared));
    if (!converted) {
        refuse_text(path, {}, "the coding line names " + in_quotes(declared) + ", which is no known encoding",
                    "save the spec as UTF-8, and remove that line");
    }
    if (converted->is_whole) return std::move(converted->text);
    refuse_text(path, converted->text,
                "this is not text in " + in_quotes(declared) + ", which the coding line names",
                "save the spec as UTF-8, and remove that line");
}

}  // namespace

std::string decode_text(std::string bytes, const Path& path) {
    if (is_ascii(bytes)) return bytes;
    const bool is_marked = bytes.starts_with(kUtf8Mark);
    if (is_marked) bytes.erase(0, kUtf8Mark.size());
    if (const std::string declared = declared_encoding(bytes); iconv_name(declared) != "utf8") {
        if (!is_marked) return convert_to_utf8(bytes, declared, path);
        refuse_text(path, {}, "the spec is saved as UTF-8, but its coding line names " + in_quotes(declared),
                    "remove that line");
    }
    std::size_t valid = 0;
    while (const std::size_t length = utf8_character_length(std::string_view(bytes).substr(valid)))
        valid += length;
    if (valid == bytes.size()) return bytes;
    refuse_text(
        path, std::string_view(bytes).substr(0, valid),
        "this is not UTF-8: the spec was probably saved in a code page such as Windows-1252 or Shift-JIS",
        "save it as UTF-8, or name its encoding in a first line such as `# coding: cp1252`");
}

}  // namespace animspec::script
