#include "project/toml_file.hpp"

#include <algorithm>

// toml++ 3.3 asserts on slips such as a lone "[", and under NDEBUG assumes that they cannot happen. With
// neither, it goes on to report them.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include "base/lines.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

constexpr int kMostDotsInKey = 200;

SourceSpan span_of_region(const toml::source_region& region, const Lines& lines) {
    const int column = static_cast<int>(region.begin.column);
    const int length =
        region.end.line == region.begin.line ? static_cast<int>(region.end.column) - column : 1;
    return lines.span_at(static_cast<int>(region.begin.line), column, std::max(length, 1));
}

Value value_of_toml(const toml::node& node, const Origin& origin, const Lines& lines, TomlFile& file) {
    const auto span_of = [&lines](const auto& part) { return span_of_region(part.source(), lines); };
    if (const toml::table* table = node.as_table()) {
        Value::Dict entries;
        for (const auto& [key, item] : *table) {
            const std::string name(key.str());
            file.places[(origin / name).steps()] = {span_of(key), span_of(item)};
            entries.emplace_back(name, value_of_toml(item, origin / name, lines, file));
        }
        return entries;
    }
    if (const toml::array* array = node.as_array()) {
        Value::List items;
        for (const toml::node& item : *array) {
            const Origin inner = origin / items.size();
            file.places[inner.steps()] = {span_of(item), span_of(item)};
            items.push_back(value_of_toml(item, inner, lines, file));
        }
        return items;
    }
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* flag = node.as_boolean()) return flag->get();
    return Value::Opaque{node.is_time() ? "time" : "date"};
}

/// toml++ limits how deep brackets nest, but recurses once for each part of a dotted key.
void refuse_deep_keys(std::string_view text, const Lines& lines) {
    int dots = 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == ',' || text[at] == '\n') dots = 0;
        if (text[at] == '.' && text[at - 1] != '.' && ++dots > kMostDotsInKey)
            throw Failure({Code::LimitExceeded, "this key is nested too deeply", {}, {}, lines.span(at, at)});
    }
}

Diagnostic toml_syntax_error(const toml::parse_error& error, const Lines& lines) {
    std::string reason(error.description());
    if (!reason.empty()) reason.replace(0, 1, to_lower(reason.substr(0, 1)));
    Diagnostic finding{Code::InvalidValue, "this is not valid TOML: " + printable(reason)};
    finding.span = span_of_region(error.source(), lines);
    const std::string& line = finding.span.excerpt;
    const auto holds = [&line](const char* part) { return line.find(part) != std::string::npos; };
    if (holds("\\")) {
        finding.help = kBackslashHelp;
    } else if (holds("True") || holds("False")) {
        finding.help = "TOML writes true and false in lower case";
    } else if (holds("=") && !holds("\"") && !holds("'") && reason.find("redefine") == std::string::npos) {
        finding.help = "text goes in quotes, as in out = \"generated\"";
    }
    return finding;
}

}  // namespace

SourceSpan TomlFile::span_of(const Origin& origin) const {
    const auto found = places.find(origin.steps());
    if (found == places.end()) return {path.string()};
    return origin.points_at_key() ? found->second.key : found->second.value;
}

TomlFile read_toml(const Path& path) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const std::string bytes = read_file(path, Code::InvalidValue);
    std::string_view text = bytes;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    if (text.find('\0') != std::string_view::npos) {
        throw Failure({Code::InvalidValue,
                       "this file is not UTF-8 text",
                       "save it as UTF-8; Windows PowerShell writes UTF-16 unless told otherwise",
                       {},
                       {path.string()}});
    }
    TomlFile file{.path = path};
    const Lines lines(path, text);
    refuse_deep_keys(text, lines);
    try {
        file.value = value_of_toml(toml::parse(text), {}, lines, file);
    } catch (const toml::parse_error& error) {
        throw Failure(toml_syntax_error(error, lines));
    }
    return file;
}

}  // namespace animspec
