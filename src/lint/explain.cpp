#include "lint/explain.hpp"

#include <stdexcept>

#include "base/text.hpp"
#include "lint/explain_tables.hpp"

namespace animspec::lint {
namespace {

constexpr std::string_view kManualHeading = R"(# Diagnostics

<!-- Written by scripts/docs from src/lint/explain_*.cpp. Edit those. -->

`animspec explain CODE` prints one of these sections. Errors always fail a run, warnings fail a
[strict](validation.md) one, and notes never do. Save an example as `example.spec.py` to try it.

| Code | Severity | Meaning |
|---|---|---|
)";

std::string indented_block(std::string_view text) {
    std::string block = "    ";
    for (const char letter : text) {
        block += letter;
        if (letter == '\n') block += "    ";
    }
    return block + "\n";
}

/// Breaks a paragraph into lines that fit a terminal.
std::string wrapped_paragraph(std::string_view text) {
    constexpr std::size_t kWidth = 79;
    std::string lines;
    while (text.size() > kWidth) {
        const std::size_t space = text.rfind(' ', kWidth);
        if (space == std::string_view::npos) break;
        lines.append(text.substr(0, space)).append("\n");
        text.remove_prefix(space + 1);
    }
    return lines.append(text).append("\n");
}

std::string explanation_prose(const Explanation& page) {
    return wrapped_paragraph(std::string(page.summary).append(" ").append(page.cause)) + "\n" +
           wrapped_paragraph(page.fix);
}

std::vector<std::string> explanation_cells(Code code) {
    return {std::string(name_of(code)), std::string(name_of(default_severity(code))),
            std::string(explanation_of(code).summary)};
}

}  // namespace

const Explanation& explanation_of(Code code) {
    for (const auto table : {error_explanations(), spec_explanations(), motion_explanations()}) {
        for (const Explanation& page : table) {
            if (page.code == code) return page;
        }
    }
    throw std::logic_error(std::string(name_of(code)) + " has no explanation");
}

std::string explanation_page(Code code) {
    const Explanation& page = explanation_of(code);
    return std::string(name_of(default_severity(code))) + "[" + std::string(name_of(code)) + "]\n\n" +
           explanation_prose(page) + "\nWith this as example.spec.py:\n\n" + indented_block(page.example) +
           "\nit is raised by:\n\n" + indented_block(page.commands);
}

std::string explanation_list() {
    std::vector<std::vector<std::string>> rows;
    for (const Code code : all_codes()) rows.push_back(explanation_cells(code));
    return align_columns(rows);
}

std::string explanation_section(Code code) {
    const Explanation& page = explanation_of(code);
    return "## " + std::string(name_of(code)) + "\n\n" + explanation_prose(page) + "\n```python\n" +
           std::string(page.example) + "\n```\n\n```sh\n" + std::string(page.commands) + "\n```\n";
}

std::string explanation_manual() {
    std::string manual(kManualHeading);
    for (const Code code : all_codes()) {
        std::vector<std::string> cells = explanation_cells(code);
        cells[0] = join({"[`", cells[0], "`](#", cells[0], ")"}, "");
        manual.append("| ").append(join(cells, " | ")).append(" |\n");
    }
    for (const Code code : all_codes()) manual.append("\n").append(explanation_section(code));
    return manual;
}

}  // namespace animspec::lint
