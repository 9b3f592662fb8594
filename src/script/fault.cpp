#include "script/fault.hpp"

#include <cstdlib>

#include "base/lines.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/program.hpp"
#include "script/slips.hpp"
#include "script/text/tokenizer.hpp"

namespace animspec::script {
namespace {

constexpr std::size_t kMaxCallers = 12;

SourceSpan span_of_site(const Site& site, const Source& source) {
    const Lines lines = source.lines();
    const std::string_view line = lines.text_of(site.line);
    const auto offset = [&](int count) {
        return site.in_bytes ? std::min<std::size_t>(count, line.size()) : bytes_in_characters(line, count);
    };
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const std::size_t begin = site.begin < 0 ? indent : offset(site.begin);
    const std::size_t end = site.end < 0 ? line.size() : std::max(begin, offset(site.end));
    return lines.span_in_line(site.line, begin, end);
}

/// A module beside the spec is named as the spec was, so a relative path stays relative.
Path shown_path(const Site& site, const Source& spec) {
    const Path inside = Path(site.file).lexically_relative(python_path_of(spec).parent_path());
    return inside.empty() || *inside.begin() == ".." ? Path(site.file) : spec.path.parent_path() / inside;
}

void add_callers(const Fault& fault, const Source& spec, std::string& help) {
    if (fault.callers.empty()) return;
    const auto place_of = [&](const Site& site) {
        return shown_path(site, spec).string() + ":" + std::to_string(site.line);
    };
    help += (help.empty() ? "called from " : "; called from ") +
            join(collect<std::string>(fault.callers, place_of), ", from ");
}

SourceSpan span_in_module(const Site& site, const Source& spec) {
    const Path path = shown_path(site, spec);
    try {
        return span_of_site(site, read_plain_source(path));
    } catch (const Failure&) {
        return {path.string(), site.line, 1};
    }
}

}  // namespace

Path python_path_of(const Source& source) {
    std::error_code error;
    const Path absolute = std::filesystem::absolute(source.path, error);
    return error ? source.path : absolute;
}

std::string python_place(const char* recorded) {
    return Path(recorded).is_absolute() ? recorded
                                        : (program_folder() / recorded).lexically_normal().string();
}

bool is_users_file(std::string_view file) {
    static const std::string library = python_place(ANIMSPEC_PYTHON_LIBRARY) + "/";
    return !file.empty() && !file.starts_with('<') && !file.starts_with(library);
}

std::vector<Site> frames_in_dump(std::string_view dump) {
    std::vector<Site> frames;
    constexpr std::string_view before_file = "  File \"";
    constexpr std::string_view before_line = "\", line ";
    for (std::size_t at = dump.find(before_file); at != std::string_view::npos; at = dump.find(before_file)) {
        dump.remove_prefix(at + before_file.size());
        const std::size_t file_end = dump.find(before_line);
        if (file_end == std::string_view::npos) break;
        std::string file = unescape(dump.substr(0, file_end));
        const std::string digits(dump.substr(file_end + before_line.size(), 9));
        if (is_users_file(file)) frames.push_back({std::move(file), std::atoi(digits.c_str())});
    }
    return frames;
}

void place_in_frames(Fault& fault, const std::vector<Site>& frames) {
    if (frames.empty()) return;
    fault.site = frames.front();
    for (const Site& frame : frames) {
        const auto is_same = [&](const Site& other) {
            return other.line == frame.line && other.file == frame.file;
        };
        if (is_same(fault.site) || std::ranges::any_of(fault.callers, is_same)) continue;
        if (fault.callers.size() == kMaxCallers) fault.callers.pop_back();  // The outermost is worth more.
        fault.callers.push_back(frame);
    }
}

Diagnostic diagnose(const Fault& fault, const Source& source) {
    Diagnostic diagnostic{fault.code, fault.message, fault.help};
    if (fault.site.line > 0) {
        const bool in_spec = fault.site.file == python_path_of(source).native();
        diagnostic.span = in_spec ? span_of_site(fault.site, source) : span_in_module(fault.site, source);
        if (in_spec) name_slip(source, diagnostic);
        add_callers(fault, source, diagnostic.help);
        return diagnostic;
    }
    if (!fault.global.empty()) diagnostic.origin = (Origin() / fault.global).key();
    Diagnostics located;
    located.add(std::move(diagnostic));
    locate(source, located);
    return located.items().front();
}

}  // namespace animspec::script
