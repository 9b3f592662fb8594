// The formats that CI services read.
#include <filesystem>

#include "base/lists.hpp"
#include "base/report.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

using Path = std::filesystem::path;

/// CI services match a file by its path in the checkout, which is the working directory.
Path path_in_checkout(const std::string& file) {
    Path path = Path(file).lexically_normal();
    if (path.is_relative()) return path;
    std::error_code error;
    const Path inside = path.lexically_relative(std::filesystem::current_path(error));
    return inside.empty() || *inside.begin() == ".." ? path : inside;
}

template <class Predicate>
std::string percent_encoded(std::string_view text, Predicate needs_encoding) {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    std::string encoded;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (needs_encoding(character)) {
            encoded += {'%', kDigits[byte / 16], kDigits[byte % 16]};
        } else {
            encoded += character;
        }
    }
    return encoded;
}

std::string uri_of(const std::string& file) {
    const Path path = path_in_checkout(file);
    const auto is_reserved = [](char c) {
        const bool alphanumeric = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        return !alphanumeric && std::string_view("-._~/").find(c) == std::string_view::npos;
    };
    return (path.is_absolute() ? "file://" : "") + percent_encoded(path.generic_string(), is_reserved);
}

std::string workflow_escaped(std::string_view text, std::string_view special) {
    return percent_encoded(text, [special](char c) { return special.find(c) != std::string_view::npos; });
}

std::string message_with_help(const Diagnostic& diagnostic) {
    return printable(diagnostic.message) +
           (diagnostic.help.empty() ? "" : "\nhelp: " + printable(diagnostic.help));
}

/// In SARIF's text, braces hold a placeholder, and "[text](target)" is a link.
Value sarif_message(std::string_view text) {
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{' || text[at] == '}') escaped += text[at];
        if (text.substr(at).starts_with("](")) escaped += '\\';
        escaped += text[at];
    }
    return Value::Dict{{"text", std::move(escaped)}};
}

/// GitHub refuses a rule that lacks one of the three texts.
Value sarif_rule(Code code, const RuleText& text) {
    const std::string name(name_of(code));
    return Value::Dict{
        {"id", name},
        {"shortDescription", sarif_message(text.summary)},
        {"fullDescription", sarif_message(std::string(text.summary).append(" ").append(text.cause))},
        {"help", sarif_message(std::string(text.fix) + " `animspec explain " + name + "` has an example.")},
        {"defaultConfiguration", Value::Dict{{"level", name_of(default_severity(code))}}}};
}

Value sarif_location(const SourceSpan& span) {
    Value::Dict place{{"artifactLocation", Value::Dict{{"uri", uri_of(span.file)}}}};
    if (span.line > 0) {
        Value::Dict region{{"startLine", span.line}};
        if (span.column > 0) {
            region.emplace_back("startColumn", span.column);
            region.emplace_back("endColumn", span.column + std::max(span.length, 1));
        }
        place.emplace_back("region", std::move(region));
    }
    return Value::Dict{{"physicalLocation", std::move(place)}};
}

Value sarif_result(const Diagnostic& diagnostic, std::size_t rule_index) {
    Value::Dict result{{"ruleId", name_of(diagnostic.code)},
                       {"ruleIndex", rule_index},
                       {"level", name_of(diagnostic.severity)},
                       {"message", sarif_message(message_with_help(diagnostic))}};
    if (!diagnostic.span.file.empty())
        result.emplace_back("locations", Value::List{sarif_location(diagnostic.span)});
    return result;
}

}  // namespace

Value to_sarif(const Diagnostics& diagnostics, std::string_view tool_version,
               const std::function<RuleText(Code)>& describe) {
    std::vector<Code> codes;
    Value::List rules;
    Value::List results;
    for (const Diagnostic& item : diagnostics.items()) {
        const std::size_t index = position_in(codes, item.code);
        if (index == codes.size()) {
            codes.push_back(item.code);
            rules.push_back(sarif_rule(item.code, describe(item.code)));
        }
        results.push_back(sarif_result(item, index));
    }
    const Value driver = Value::Dict{{"name", "animspec"}, {"version", tool_version}, {"rules", rules}};
    const Value run = Value::Dict{
        {"tool", Value::Dict{{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results}};
    return Value::Dict{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                       {"version", "2.1.0"},
                       {"runs", Value::List{run}}};
}

std::string to_github(const Diagnostic& diagnostic) {
    const SourceSpan& span = diagnostic.span;
    std::vector<std::string> properties;
    if (!span.file.empty())
        properties.push_back("file=" +
                             workflow_escaped(printable(path_in_checkout(span.file).string()), "%:,"));
    if (span.line > 0) properties.push_back("line=" + std::to_string(span.line));
    if (span.line > 0 && span.column > 0) {
        properties.push_back("col=" + std::to_string(span.column));
        properties.push_back("endColumn=" + std::to_string(span.column + std::max(span.length, 1) - 1));
    }
    properties.push_back("title=" + std::string(name_of(diagnostic.code)));
    const std::string command(diagnostic.severity == Severity::Note ? "notice"
                                                                    : name_of(diagnostic.severity));
    return "::" + command + " " + join(properties, ",") +
           "::" + workflow_escaped(message_with_help(diagnostic), "%\r\n") + "\n";
}

}  // namespace animspec
