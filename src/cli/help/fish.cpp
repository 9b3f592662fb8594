#include <sstream>

#include "base/text.hpp"
#include "cli/help/syntax.hpp"

namespace animspec::cli {
namespace {

constexpr const char* kFishFunction = R"fish(# Written by `animspec completions fish`.

# Succeeds if the line has this command so far, or with no argument, none.
function __animspec_at
    set -l typed (commandline -opc)
    test "$typed[2]" = "$argv[1]"
end

complete -c animspec -f
)fish";

std::string fish_quoted(const std::string& text) {
    return "'" + with_replacements(text, {{'\'', "\\'"}, {'\\', "\\\\"}}) + "'";
}

std::ostream& begin_fish_rule(std::ostream& out, const std::string& command) {
    return out << "complete -c animspec -n '__animspec_at " << command << "'";
}

void write_fish_offer(std::ostream& out, const Offer& offer) {
    out << (offer.paths == Offer::Paths::Files ? " -F" : " -f");
    if (offer.paths == Offer::Paths::Folders) out << " -a '(__fish_complete_directories)'";
    if (!offer.words.empty()) out << " -a " << fish_quoted(join(offer.words, " "));
}

void write_fish_options(std::ostream& out, const std::string& command, const Options& options) {
    for (const Option& option : options) {
        begin_fish_rule(out, command);
        for (const std::string& spelling : spellings_of(option)) {
            const bool is_long = spelling.starts_with("--");
            out << (is_long ? " -l " : " -s ") << spelling.substr(is_long ? 2 : 1);
        }
        if (!is_flag(option)) write_fish_offer(out << " -r", offer_for(option));
        out << " -d " << fish_quoted(option.help) << '\n';
    }
}

}  // namespace

std::string fish_completions(const std::vector<Command>& commands) {
    std::ostringstream out;
    out << kFishFunction;
    write_fish_options(out, "", {help_option(), version_option()});
    for (const Command& command : commands) {
        begin_fish_rule(out << '\n', "")
            << " -a " << command.name << " -d " << fish_quoted(command.summary) << '\n';
        write_fish_offer(begin_fish_rule(out, command.name), offer_for_arguments(command));
        write_fish_options(out << '\n', command.name, named_options(command));
    }
    return out.str();
}

}  // namespace animspec::cli
