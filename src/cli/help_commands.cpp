// The commands that describe the others.
#include <memory>

#include "cli/command.hpp"
#include "cli/help/completions.hpp"
#include "cli/help/man_page.hpp"
#include "cli/print.hpp"

namespace animspec::cli {

Command completions_command() {
    const auto shell = std::make_shared<std::string>();
    const auto print_script = [shell] {
        const auto write = *shell == "bash"  ? bash_completions
                           : *shell == "zsh" ? zsh_completions
                                             : fish_completions;
        print_output(write(all_commands()));
        return kSuccess;
    };
    return {
        "completions",
        "Print the script that lets a shell complete these commands",
        "  source <(animspec completions bash)\n"
        "  animspec completions fish > ~/.config/fish/completions/animspec.fish",
        {{"shell", "SHELL", "The shell that will read it",
          Option::Text{[shell](const std::string& name) { *shell = name; }, {"bash", "zsh", "fish"}}, true}},
        print_script};
}

Command man_command() {
    const auto print_page = [] {
        print_output(man_page(all_commands()));
        return kSuccess;
    };
    return {"man", "Print the manual page, in roff", "  animspec man | man -l -", {}, print_page};
}

}  // namespace animspec::cli
