#include "base/report.hpp"

#include <algorithm>
#include <cmath>

#include "base/lines.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kBoldGreen = "1;32";

std::string_view style_of(Severity severity) {
    if (severity == Severity::Error) return "1;31";
    return severity == Severity::Warning ? "1;33" : "1;36";
}

std::string painted(const std::string& text, std::string_view style, Colour colour) {
    return colour == Colour::On ? "\x1b[" + std::string(style) + "m" + text + "\x1b[0m" : text;
}

std::string place_of(const SourceSpan& span) {
    std::string place = span.file.empty() ? "animspec" : span.file;
    if (span.line > 0) place += ":" + std::to_string(span.line);
    if (span.line > 0 && span.column > 0) place += ":" + std::to_string(span.column);
    return place;
}

std::string excerpt_of(const SourceSpan& span, std::string_view style, Colour colour) {
    std::string shown = span.excerpt_column > 1 ? "..." : "";
    std::string marks(shown.size(), ' ');
    std::string_view rest = span.excerpt;
    for (int column = span.excerpt_column; !rest.empty() && column < span.excerpt_column + kWidestExcerpt;
         ++column) {
        const std::string_view character = take_character(rest).bytes;
        shown += character == "\t" ? "\t" : printable(character);
        if (column < span.column) marks += character == "\t" ? '\t' : ' ';
        if (column >= span.column && column < span.column + std::max(span.length, 1)) marks += '^';
    }
    if (!rest.empty()) shown += "...";
    if (!marks.ends_with('^')) marks += '^';

    const std::string number = std::to_string(span.line);
    const std::string gutter(std::max<std::size_t>(number.size(), 5), ' ');
    const std::string source = gutter.substr(number.size()) + number + " | " + shown + "\n";
    return span.column > 0 ? source + gutter + " | " + painted(marks, style, colour) + "\n" : source;
}

Value text_or_none(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

Value number_or_none(int number) {
    return number > 0 ? Value(number) : Value();
}

void add_fact(const MotionFact& fact, Value::Dict& entry) {
    entry.insert(entry.end(), {{"bone", text_or_none(fact.bone)},
                               {"first_frame", fact.first_frame},
                               {"last_frame", fact.last_frame},
                               {"size", std::round(fact.size * 1e3) / 1e3},
                               {"unit", fact.unit}});
}

}  // namespace

std::string to_text(const Diagnostic& diagnostic, Colour colour) {
    const std::string_view style = style_of(diagnostic.severity);
    const std::string kind =
        std::string(name_of(diagnostic.severity)) + "[" + std::string(name_of(diagnostic.code)) + "]";
    std::string text = painted(printable(place_of(diagnostic.span)), kBold, colour) + ": " +
                       painted(kind, style, colour) + ": " + printable(diagnostic.message) + "\n";
    if (!diagnostic.span.excerpt.empty()) text += excerpt_of(diagnostic.span, style, colour);
    if (!diagnostic.help.empty())
        text += painted("help", kBoldGreen, colour) + ": " + printable(diagnostic.help) + "\n";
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
        if (item.fact) add_fact(*item.fact, items.back().dict());
    }
    return items;
}

}  // namespace animspec
