#include "animspec/python/source.hpp"

#include <optional>

#include "animspec/base/text.hpp"
#include "python/text/lines.hpp"
#include "python/text/outline.hpp"

namespace animspec::python {
namespace {

constexpr std::uintmax_t kMaxSpecBytes = std::uintmax_t{64} << 20U;

std::string read_spec_bytes(const Path& path) {
    try {
        std::error_code error;
        if (const auto size = std::filesystem::file_size(path, error); !error && size > kMaxSpecBytes)
            throw Failure(Code::LimitExceeded,
                          in_quotes(path.string()) + " is larger than 64 MB, the limit for a spec");
        return read_file(path, Code::NoAnimation);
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

/// Where the first NUL or invalid UTF-8 is.
std::optional<std::size_t> first_bad_byte(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const std::size_t length = byte < 0x80 ? 1 : utf8_character_length(text.substr(at));
        if (byte == 0 || length == 0) return at;
        at += length;
    }
    return std::nullopt;
}

[[noreturn]] void refuse_byte(Source source, std::size_t at) {
    Diagnostic diagnostic{Code::PythonError, "the spec is not UTF-8 text", "save it as UTF-8"};
    if (source.text.starts_with("glTF")) {
        diagnostic.message = "this is a GLB file, not a spec";
        diagnostic.help = "name the .spec.py file first";
    } else if (source.text[at] == '\0') {
        diagnostic.message = "the spec holds a NUL byte";
        diagnostic.help = "save it as plain UTF-8 text, not UTF-16";
    }
    source.text.resize(at);  // Only what comes before can be shown.
    diagnostic.span = Lines(source).span(at, at);
    throw Failure(std::move(diagnostic));
}

}  // namespace

Source read_source(const Path& path) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    Source source{path, read_spec_bytes(path)};
    if (source.text.starts_with(byte_order_mark)) source.text.erase(0, byte_order_mark.size());
    normalise_line_ends(source.text);
    if (const auto at = first_bad_byte(source.text)) refuse_byte(std::move(source), *at);
    return source;
}

void locate(const Source& source, Diagnostics& diagnostics) {
    std::optional<Outline> outline;
    std::optional<Lines> lines;
    for (Diagnostic& diagnostic : diagnostics.items()) {
        if (!diagnostic.span.file.empty()) continue;
        if (!outline) outline.emplace(source.text);
        if (!lines) lines.emplace(source);
        const Extent extent = outline->find(diagnostic.origin).value_or(Extent{});
        diagnostic.span = lines->span(extent.begin, extent.end);
    }
}

}  // namespace animspec::python
