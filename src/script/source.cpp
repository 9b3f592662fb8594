#include "script/source.hpp"

#include <algorithm>
#include <array>

#include "base/lines.hpp"
#include "base/text.hpp"
#include "script/text/encoding.hpp"
#include "script/text/pasted.hpp"

namespace animspec::script {
namespace {

constexpr std::uintmax_t kMaxSpecBytes = std::uintmax_t{64} << 20U;

[[noreturn]] void refuse_size(const Path& path) {
    throw Failure(Code::LimitExceeded,
                  in_quotes(path.string()) + " is larger than 64 MB, the limit for a spec");
}

std::string read_spec_bytes(const Path& path, ReadLog& reads) {
    try {
        std::error_code error;
        if (const auto size = std::filesystem::file_size(path, error); !error && size > kMaxSpecBytes) {
            reads.look_at(path);
            refuse_size(path);
        }
        return reads.read(path, Code::NoAnimation);
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        diagnostic.span.file = path.string();
        throw Failure(std::move(diagnostic));
    }
}

void normalise_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) return;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] == '\n') continue;
        text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
}

/// What is given in place of a spec by mistake, known by its first bytes.
struct OtherFormat {
    std::string_view start;
    const char* name;
    const char* help;
};

constexpr const char* kSaveAsText = "save the spec as plain text, in UTF-8";
constexpr const char* kSaveWithoutUtf16 =
    "save it as UTF-8; Windows PowerShell writes UTF-16 unless told otherwise";
constexpr const char* kNameSpecFirst = "name the .spec.py file first";
constexpr std::array<OtherFormat, 11> kOtherFormats{{
    {"\xFF\xFE", "a UTF-16 file", kSaveWithoutUtf16},
    {"\xFE\xFF", "a UTF-16 file", kSaveWithoutUtf16},
    {"version https://git-lfs", "a Git LFS pointer", "run `git lfs pull` to fetch the file itself"},
    {"{\\rtf", "an RTF document", kSaveAsText},
    {"%PDF-", "a PDF document", kSaveAsText},
    {"PK\x03\x04", "a ZIP archive or a Word document", kSaveAsText},
    {"<!DOCTYPE", "a web page", "download the raw file"},
    {"\x1F\x8B", "a gzip archive", "unpack it first"},
    {"glTF\x02", "a GLB file", kNameSpecFirst},
    {"Kaydara FBX", "an FBX file", kNameSpecFirst},
    {"BLENDER-", "a Blender file", kNameSpecFirst},
}};

[[noreturn]] void refuse_file(const Path& path, std::string message, std::string help) {
    throw Failure({Code::PythonError, std::move(message), std::move(help), {}, {path.string(), 1, 1}});
}

[[noreturn]] void refuse_nul(Source source, std::size_t at) {
    const std::string_view before = std::string_view(source.text).substr(0, at);
    if (std::ranges::any_of(before,
                            [](unsigned char byte) { return byte < '\t' || byte == 0x1A || byte == 0x7F; }))
        refuse_file(source.path, "this is a binary file, not a spec", kNameSpecFirst);
    source.text.resize(at);  // Only what comes before can be shown.
    throw Failure({Code::PythonError,
                   "the spec holds a NUL byte, so it is UTF-16, binary or damaged",
                   kSaveAsText,
                   {},
                   source.lines().span(at, at)});
}

Source decode_source(std::string bytes, const Path& path) {
    for (const OtherFormat& format : kOtherFormats) {
        if (bytes.starts_with(format.start))
            refuse_file(path, std::string("this is ").append(format.name).append(", not a spec"),
                        format.help);
    }
    if (const std::size_t at = bytes.find('\0'); at != std::string::npos)
        refuse_nul({path, std::move(bytes)}, at);
    Source source{path, decode_text(std::move(bytes), path)};
    normalise_line_ends(source.text);
    return source;
}

}  // namespace

Source read_plain_source(const Path& path) {
    ReadLog unused;
    return decode_source(read_spec_bytes(path, unused), path);
}

Source read_source(const Path& path, ReadLog& reads) {
    return source_from_bytes(read_spec_bytes(path, reads), path);
}

Source source_from_bytes(std::string bytes, const Path& path) {
    if (bytes.size() > kMaxSpecBytes) refuse_size(path);
    Source source = decode_source(std::move(bytes), path);
    std::string& text = source.text;
    // DOS ends a text file with Ctrl-Z.
    if (const std::size_t end = text.find('\x1A', text.find_last_not_of("\x1A\n ") + 1);
        end != std::string::npos)
        text.resize(end);
    remove_fence(text);
    replace_typography(text);
    remove_common_indent(text);
    return source;
}

}  // namespace animspec::script
