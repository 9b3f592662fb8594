#include <memory>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/print.hpp"
#include "lint/explain.hpp"

namespace animspec::cli {
namespace {

struct ExplainArguments {
    std::optional<std::string> code;
    std::string format;
};

Code code_meant_by(const std::string& word) {
    std::vector<std::string> names;
    for (const Code code : all_codes()) {
        if (loose_form(name_of(code)) == loose_form(word)) return code;
        names.emplace_back(name_of(code));
    }
    const std::optional<std::string> nearest = nearest_word(word, names);
    throw UsageError(
        "there is no code " + in_quotes(word) + "; " +
        (nearest ? "did you mean " + in_quotes(*nearest) + "?" : "`animspec explain` lists them"));
}

int run_explain(const ExplainArguments& arguments) {
    const bool markdown = arguments.format == "markdown";
    if (arguments.code) {
        const Code code = code_meant_by(*arguments.code);
        print_output(markdown ? lint::explanation_section(code) : lint::explanation_page(code));
    } else {
        print_output(markdown ? lint::explanation_manual() : lint::explanation_list());
    }
    return kSuccess;
}

}  // namespace

Command explain_command() {
    const auto arguments = std::make_shared<ExplainArguments>();
    return {"explain",
            "Say what a diagnostic means and how to mend it",
            "  animspec explain\n"
            "  animspec explain foot-slide",
            {{"code", "CODE", "A diagnostic's code. Without one, all are listed", text_into(arguments->code)},
             {"--format", "FORMAT", "With markdown and no code, every page is printed",
              text_into(arguments->format, {"text", "markdown"})}},
            [arguments] { return run_explain(*arguments); }};
}

}  // namespace animspec::cli
