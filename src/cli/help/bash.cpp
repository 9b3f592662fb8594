#include <sstream>

#include "base/text.hpp"
#include "cli/help/syntax.hpp"

namespace animspec::cli {
namespace {

constexpr const char* kBashFunction = R"bash(
_animspec() {
    # COMP_WORDS is no use here: it is also split at each ":" and "=".
    local line=${COMP_LINE:0:COMP_POINT} typed words='' paths=''
    read -a typed <<<"$line"
    [[ $line == *[^\\][[:space:]] ]] && typed+=('')
    local command=${typed[1]} current=${typed[-1]} previous=${typed[-2]}
    ((${#typed[@]} > 2)) || command=''
    if [[ $current == --*=* ]]; then
        previous=${current%%=*} current=${current#*=}
    fi

    if [[ $current == -* ]]; then
        _animspec_offer "$command options"
    else
        [[ $previous == -* ]] && _animspec_offer "$command $previous" || _animspec_offer "$command arguments"
    fi

    # Readline quotes paths best, so they are left to it.
    COMPREPLY=()
    if [[ $paths == folders ]]; then
        compopt -o dirnames
    elif [[ $paths == files && ($(compgen -f -- "$current") || ! $(compgen -W "$words" -- "$current")) ]]; then
        compopt -o default
    else
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
        COMPREPLY=("${COMPREPLY[@]#"${current%"$2"}"}")
    fi
}

complete -F _animspec animspec
)bash";

void write_bash_case(std::ostream& out, const std::string& command, const std::string& place,
                     const Offer& offer) {
    out << "        '" << command << ' ' << place << "')";
    if (!offer.words.empty()) out << " words='" << join(offer.words, " ") << "'";
    if (offer.paths == Offer::Paths::Files) out << " paths=files";
    if (offer.paths == Offer::Paths::Folders) out << " paths=folders";
    out << " ;;\n";
}

void write_bash_options(std::ostream& out, const std::string& command, const Options& options) {
    Offer names;
    for (const Option& option : options) {
        for (const std::string& spelling : spellings_of(option)) {
            names.words.push_back(spelling);
            if (!is_flag(option)) write_bash_case(out, command, spelling, offer_for(option));
        }
    }
    write_bash_case(out, command, "options", names);
}

}  // namespace

std::string bash_completions(const std::vector<Command>& commands) {
    std::ostringstream out;
    out << "# Written by `animspec completions bash`.\n\n"
           "# Sets `words` and `paths` to what may stand at a place. Fails if that option takes no value.\n"
           "_animspec_offer() {\n"
           "    case $1 in\n";
    Offer names;
    for (const Command& command : commands) {
        names.words.push_back(command.name);
        write_bash_case(out, command.name, "arguments", offer_for_arguments(command));
        write_bash_options(out, command.name, named_options(command));
    }
    write_bash_case(out, "", "arguments", names);
    write_bash_options(out, "", {help_option(), version_option()});
    out << "        *) return 1 ;;\n    esac\n}\n" << kBashFunction;
    return out.str();
}

}  // namespace animspec::cli
