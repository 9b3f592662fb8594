#include <CLI/CLI.hpp>
#include <cmath>
#include <sstream>

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/print.hpp"

namespace animspec::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  animspec compile specs/patch_idle.spec.py out.glb
  animspec compile walk.spec.py walk.glb --rig hero.glb --strict
  animspec validate specs --strict
  animspec inspect hero.glb

Exit status: 0 success; 1 a spec, rig or output failed; 2 wrong usage.)";

CLI::Option* add(CLI::App& app, const Option& option, const Option::Flag& flag) {
    return app.add_flag_callback(option.names, flag.store, option.help);
}

CLI::Option* add(CLI::App& app, const Option& option, const Option::Text& text) {
    const auto store = [&option, &text](const std::string& word) {
        if (!text.choices.empty() && !contains(text.choices, word)) {
            throw UsageError(option.names + " cannot be " + in_quotes(word) + ": " +
                             suggest(word, text.choices, "the choices"));
        }
        text.store(word);
    };
    return app.add_option_function<std::string>(option.names, store, option.help)
        ->type_name(text.choices.empty() ? option.value_name : join(text.choices, "|"));
}

CLI::Option* add(CLI::App& app, const Option& option, const Option::Texts& texts) {
    return app.add_option(option.names, *texts.store, option.help)
        ->type_name(option.value_name)
        ->allow_extra_args(!option.names.starts_with('-'));
}

CLI::Option* add(CLI::App& app, const Option& option, const Option::Number& number) {
    const auto store = [&option, &number](const double& given) {
        if (!(given >= number.low && given <= number.high) || (number.whole && given != std::floor(given))) {
            throw UsageError(option.names + " must be a " + (number.whole ? "whole " : "") + "number from " +
                             format_number(number.low) + " to " + format_number(number.high));
        }
        number.store(given);
    };
    return app.add_option_function<double>(option.names, store, option.help)->type_name(option.value_name);
}

void add_command(CLI::App& app, const Command& command, bool with_options) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    if (!with_options) return;
    subcommand->footer("Examples:\n" + command.examples);
    for (const Option& option : command.options) {
        std::visit([&](const auto& value) { return add(*subcommand, option, value); }, option.value)
            ->required(option.required);
    }
}

int report_usage(const std::string& problem, const Command* command) {
    print_error("animspec: " + printable(problem) + "\nTry `animspec " +
                (command == nullptr ? "" : command->name + " ") + "--help`.\n");
    return kWrongUsage;
}

}  // namespace

std::vector<Command> all_commands() {
    return {compile_command(), validate_command(), build_command(),       preview_command(), diff_command(),
            inspect_command(), sample_command(),   decompile_command(),   guide_command(),   new_command(),
            explain_command(), schema_command(),   completions_command(), man_command()};
}

int parse_and_run(int argc, const char* const* argv) {
    const std::vector<Command> commands = all_commands();
    CLI::App app("Compiles animation specs and a rigged character to GLB clips.", "animspec");
    app.set_version_flag("--version", "animspec " ANIMSPEC_VERSION);
    app.footer(kExamples);
    const std::string first = argc > 1 ? argv[1] : "";
    const auto names = collect<std::string>(commands, &Command::name);
    const Command* chosen = contains(names, first) ? &commands[position_in(names, first)] : nullptr;
    // With the others left out, an argument may be spelt like one of them: `animspec new man`.
    for (const Command& command : commands) {
        if (chosen == nullptr || chosen == &command) add_command(app, command, chosen != nullptr);
    }
    if (chosen == nullptr && !first.empty() && !first.starts_with('-')) {
        return report_usage(
            "there is no command " + in_quotes(first) + ": " + suggest(first, names, "the commands"),
            nullptr);
    }
    try {
        app.parse(argc, argv);
        if (chosen != nullptr) return chosen->run();
        print_error(app.help());
        return kWrongUsage;
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        const int status = app.exit(request, text);
        print_output(text.str());
        return status;
    } catch (const CLI::ParseError& error) {
        return report_usage(error.what(), chosen);
    } catch (const UsageError& error) {
        return report_usage(error.what(), chosen);
    }
}

}  // namespace animspec::cli
