#include <sstream>

#include "base/text.hpp"
#include "cli/help/syntax.hpp"

namespace animspec::cli {
namespace {

/// For a part of a specification of `_arguments`, which stands in single quotes.
std::string zsh_escaped(const std::string& text) {
    return with_replacements(text,
                             {{'\'', "'\\''"}, {'\\', "\\\\"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
}

/// ":NAME:ACTION".
std::string zsh_value(const Option& option) {
    const Offer offer = offer_for(option);
    const std::string words = zsh_escaped(join(offer.words, " "));
    // A blank action shows the value's name. In an argument's place, that would keep options from being
    // inserted.
    std::string action = words.empty() && !is_positional(option) ? " " : "(" + words + ")";
    if (offer.paths == Offer::Paths::Folders) action = "_files -/";
    if (offer.paths == Offer::Paths::Files)
        action = words.empty() ? "_files" : "{_animspec_files_or " + words + "}";
    return ":" + zsh_escaped(option.value_name.empty() ? "choice" : option.value_name) + ":" + action;
}

void write_zsh_option(std::ostream& out, const Option& option) {
    const char* start = is_repeatable(option) ? " \\\n            '*" : " \\\n            '";
    if (is_positional(option)) {
        out << start << zsh_value(option) << "'";
        return;
    }
    for (const std::string& spelling : spellings_of(option)) {
        out << start << spelling;
        if (!is_flag(option)) out << (spelling.starts_with("--") ? '=' : '+');
        out << '[' << zsh_escaped(option.help) << ']' << (is_flag(option) ? "" : zsh_value(option)) << "'";
    }
}

void write_zsh_commands(std::ostream& out, const std::vector<Command>& commands) {
    out << "if ((CURRENT == 2)); then\n    local -a commands=(\n";
    for (const Command& command : commands)
        out << "        '" << command.name << ':' << zsh_escaped(command.summary) << "'\n";
    out << "    )\n    _arguments '1:command:{_describe command commands}'";
    write_zsh_option(out, help_option());
    write_zsh_option(out, version_option());
    out << "\n    return\nfi\n";
}

}  // namespace

std::string zsh_completions(const std::vector<Command>& commands) {
    std::ostringstream out;
    out << "#compdef animspec\n# Written by `animspec completions zsh`.\n\n"
           "_animspec_files_or() {\n    _alternative 'files:file:_files' \"names:name:($*)\"\n}\n\n";
    write_zsh_commands(out, commands);
    out << "\nshift words\n((CURRENT--))\ncase $words[1] in\n";
    for (const Command& command : commands) {
        out << "    " << command.name << ")\n        _arguments -S";
        for (const Option& option : command.options) write_zsh_option(out, option);
        write_zsh_option(out, help_option());
        out << "\n        ;;\n";
    }
    out << "esac\n";
    return out.str();
}

}  // namespace animspec::cli
