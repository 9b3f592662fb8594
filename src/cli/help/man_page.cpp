#include <sstream>

#include "base/text.hpp"
#include "cli/help/syntax.hpp"

namespace animspec::cli {
namespace {

constexpr const char* kManOpening = R"(.nr HY 0
.TH ANIMSPEC 1 "" "animspec )" ANIMSPEC_VERSION R"(" "User Commands"
.ad l
.SH NAME
animspec \- compile animation specs and a rigged character to GLB clips
)";

constexpr const char* kManDescription = R"(.SH DESCRIPTION
A spec is a Python file, \fINAME\fB.spec.py\fR, that describes a motion.
.B animspec
compiles it for a rigged character into a GLB clip that game engines play.
Begin with \fBanimspec new\fR, and look at the result with \fBanimspec preview\fR.
.PP
A spec that holds code runs with your rights. There is no sandbox.
.SH OPTIONS
)";

constexpr const char* kManClosing = R"(.SH EXIT STATUS
0 for success, 1 if a spec, rig or output failed, and 2 for wrong usage.
.SH FILES
.TP
.I animspec.toml
A project's specs and settings. The nearest one above a spec supplies its defaults.
.SH SEE ALSO
The full manual is in \fIshare/doc/animspec\fR, under the prefix that holds the program.
Read \fIauthoring.md\fR first.
)";

/// Dashes and quotes are kept as ASCII, so that they can be searched for and pasted.
std::string roff_escaped(const std::string& text) {
    return (text.starts_with('.') ? "\\&" : "") +
           with_replacements(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'`', "\\(ga"}});
}

std::string roff_value(const Option& option) {
    const std::vector<std::string> choices = choices_of(option);
    if (choices.empty()) return "\\fI" + roff_escaped(option.value_name) + "\\fR";
    // A long list may break after each bar.
    return with_replacements(roff_escaped(join(choices, "|")), {{'|', "|\\:"}});
}

void write_man_option(std::ostream& out, const Option& option) {
    out << ".TP\n";
    if (!is_positional(option))
        out << "\\fB" << roff_escaped(join(spellings_of(option), ", "))
            << (is_flag(option) ? "\\fR" : "\\fR ");
    if (!is_flag(option)) out << roff_value(option);
    out << '\n' << roff_escaped(option.help) << ".\n";
}

void write_man_usage(std::ostream& out, const Command& command) {
    out << "\\fBanimspec " << command.name << "\\fR";
    for (const Option& option : command.options) {
        if (!is_positional(option)) continue;
        // A row that takes several arguments spells them out itself, and its command counts them.
        const bool is_optional = !option.required && !is_repeatable(option);
        out << (is_optional ? " [" : " ") << roff_value(option) << (is_optional ? "]" : "");
    }
    out << (named_options(command).size() > 1 ? " [\\fIOPTION\\fR...]\n" : "\n");
}

void write_man_command(std::ostream& out, const Command& command) {
    write_man_usage(out << ".SS " << command.name << '\n', command);
    out << ".PP\n" << roff_escaped(command.summary) << ".\n";
    for (const Option& option : command.options) write_man_option(out, option);
    out << ".PP\nExamples:\n.EX\n" << roff_escaped(command.examples) << "\n.EE\n";
}

}  // namespace

std::string man_page(const std::vector<Command>& commands) {
    std::ostringstream out;
    out << kManOpening << ".SH SYNOPSIS\n.nf\n";
    for (const Command& command : commands) write_man_usage(out, command);
    out << ".fi\n" << kManDescription;
    write_man_option(out, help_option());
    write_man_option(out, version_option());
    out << ".SH COMMANDS\n";
    for (const Command& command : commands) write_man_command(out, command);
    out << kManClosing;
    return out.str();
}

}  // namespace animspec::cli
