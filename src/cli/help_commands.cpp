// The commands that describe the others, and the keys of a spec.
#include <memory>

#include "cli/command.hpp"
#include "cli/help/syntax.hpp"
#include "cli/print.hpp"
#include "spec/decode.hpp"
#include "spec/reference.hpp"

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
        {{"shell", "SHELL", "The shell that will read it", text_into(*shell, {"bash", "zsh", "fish"}), true}},
        print_script};
}

Command man_command() {
    const auto print_page = [] {
        print_output(man_page(all_commands()));
        return kSuccess;
    };
    return {"man", "Print the manual page, in roff", "  animspec man | man -l -", {}, print_page};
}

Command schema_command() {
    const auto format = std::make_shared<std::string>();
    const auto print_schema = [format] {
        if (*format == "markdown") {
            print_output(key_reference(spec_shape()));
        } else {
            print_json(json_schema(spec_shape()));
        }
        return kSuccess;
    };
    return {"schema",
            "Print the JSON Schema of a spec, or a reference of its keys",
            "  animspec schema > spec.schema.json\n"
            "  animspec schema --format markdown",
            {{"--format", "FORMAT", "json for the schema, markdown for the reference",
              text_into(*format, {"json", "markdown"})}},
            print_schema};
}

}  // namespace animspec::cli
