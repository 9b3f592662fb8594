#include "base/text.hpp"
#include "spec/reference.hpp"
#include "spec/reference/catalogue.hpp"

namespace animspec {
namespace {

constexpr std::string_view kReferenceHeading = R"(# Keys

<!-- Written by scripts/docs from the tables in src/spec. Edit those. -->

Every key that a spec may hold. [Format](format.md) and [IK](ik.md) show how they work together.
`None` leaves a key out. Any dict may also hold free text, under `description` or a key that starts with `_`.
)";

std::string as_code(std::string_view text) {
    return "`" + std::string(text) + "`";
}

std::string number_type(const Shape& shape) {
    const Range any_size;
    const Range& range = shape.range;
    std::string words = shape.kind == Shape::Kind::Integer ? "whole " : "";
    words += shape.name.empty() ? "number" : shape.name;
    if (range.low != any_size.low)
        words += (range.excludes_low ? " above " : " from ") + format_number(range.low, 6);
    if (range.high != any_size.high) words += " up to " + format_number(range.high, 6);
    return words;
}

std::string type_in_words(const Shape& shape, const Catalogue& catalogue) {
    if (const auto* entry = catalogue.find(shape)) return "[" + entry->title + "](#" + entry->id + ")";
    std::vector<std::string> parts;
    for (const std::string& word : shape.choices) parts.push_back(as_code(word));
    for (const ShapePtr& member : shape.members) parts.push_back(type_in_words(*member, catalogue));
    switch (shape.kind) {
        case Shape::Kind::Flag:
            return "`True`, `False`";
        case Shape::Kind::Number:
        case Shape::Kind::Integer:
            return number_type(shape);
        case Shape::Kind::Text:
            return "text";
        case Shape::Kind::Choice:
            return join(parts, ", ");
        case Shape::Kind::List:
            return (shape.length == 0 ? "list" : "list of " + std::to_string(shape.length)) + " (" +
                   parts[0] + ")";
        case Shape::Kind::Map:
            return "dict by name (" + parts[0] + ")";
        case Shape::Kind::Either:
            return join(parts, " or ");
        case Shape::Kind::Any:
        case Shape::Kind::Record:
            break;
    }
    return "any";
}

std::string reference_row(std::vector<std::string> cells) {
    for (std::string& cell : cells) {
        for (auto bar = cell.find('|'); bar != std::string::npos; bar = cell.find('|', bar + 2))
            cell.insert(bar, "\\");
    }
    return "| " + join(cells, " | ") + " |\n";
}

std::string reference_section(const Catalogue::Entry& entry, const Catalogue& catalogue) {
    const Shape& shape = *entry.shape;
    std::string text = "\n## " + entry.title + "\n\n| Key | Value | Meaning |\n|---|---|---|\n";
    for (const KeyInfo& info : shape.keys) {
        std::vector<std::string> names{as_code(info.key)};
        for (const std::string_view alias : info.aliases) names.push_back(as_code(alias));
        text += reference_row({join(names, ", "), type_in_words(*info.shape, catalogue),
                               std::string(info.required && info.excused_by.empty() ? "**Required.** " : "")
                                   .append(info.help)});
    }
    if (shape.kind == Shape::Kind::Map)
        text += reference_row(
            {"any other", type_in_words(*shape.members[0], catalogue), "An entry of that name."});
    if (shape.open) text += reference_row({"any other", "any", "Skipped."});
    return text;
}

}  // namespace

std::string key_reference(const Shape& clip) {
    const Catalogue catalogue(clip);
    std::string page(kReferenceHeading);
    for (const Catalogue::Entry& entry : catalogue.entries()) page += reference_section(entry, catalogue);
    return page;
}

}  // namespace animspec
