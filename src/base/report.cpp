#include "animspec/base/report.hpp"

#include <algorithm>

#include "animspec/base/text.hpp"

namespace animspec {
namespace {

/// A generated spec can be one line of a megabyte.
constexpr int kWidestExcerpt = 160;

std::string place_of(const SourceSpan& span) {
    std::string place = span.file.empty() ? "animspec" : span.file;
    if (span.line > 0) place += ":" + std::to_string(span.line);
    if (span.line > 0 && span.column > 0) place += ":" + std::to_string(span.column);
    return place;
}

std::string excerpt_of(const SourceSpan& span) {
    const int first_shown = span.column > kWidestExcerpt - 40 ? span.column - 60 : 1;
    std::string shown = first_shown > 1 ? "..." : "";
    std::string marks(shown.size(), ' ');
    std::string_view rest = span.line_text;
    for (int column = 1; !rest.empty() && column < first_shown + kWidestExcerpt; ++column) {
        const std::string_view character =
            rest.substr(0, std::max<std::size_t>(utf8_character_length(rest), 1));
        rest.remove_prefix(character.size());
        if (column < first_shown) continue;
        shown += character == "\t" ? "\t" : printable(character);
        if (column < span.column) marks += character == "\t" ? '\t' : ' ';
        if (column >= span.column && column < span.column + std::max(span.length, 1)) marks += '^';
    }
    if (!rest.empty()) shown += "...";
    if (!marks.ends_with('^')) marks += '^';

    const std::string number = std::to_string(span.line);
    const std::string gutter(std::max<std::size_t>(number.size(), 5), ' ');
    const std::string source = gutter.substr(number.size()) + number + " | " + shown + "\n";
    return span.column > 0 ? source + gutter + " | " + marks + "\n" : source;
}

Value text_or_none(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

Value number_or_none(int number) {
    return number > 0 ? Value(number) : Value();
}

}  // namespace

std::string to_text(const Diagnostic& diagnostic) {
    std::string text = printable(place_of(diagnostic.span)) + ": " +
                       std::string(name_of(diagnostic.severity)) + "[" +
                       std::string(name_of(diagnostic.code)) + "]: " + printable(diagnostic.message) + "\n";
    if (!diagnostic.span.line_text.empty()) text += excerpt_of(diagnostic.span);
    if (!diagnostic.help.empty()) text += "help: " + printable(diagnostic.help) + "\n";
    return text;
}

Value to_value(const Diagnostics& diagnostics) {
    Value::List items;
    for (const Diagnostic& item : diagnostics.items()) {
        items.emplace_back(Value::Dict{{"severity", name_of(item.severity)},
                                       {"code", name_of(item.code)},
                                       {"message", item.message},
                                       {"file", text_or_none(item.span.file)},
                                       {"line", number_or_none(item.span.line)},
                                       {"column", number_or_none(item.span.column)},
                                       {"help", text_or_none(item.help)}});
    }
    return items;
}

}  // namespace animspec
