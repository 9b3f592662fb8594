// The manual page and the completions, written from the table of commands, and what they ask of an option.
#pragma once

#include <map>
#include <string_view>

#include "cli/command.hpp"

namespace animspec::cli {

/// What a shell should offer for a value.
struct Offer {
    enum class Paths { None, Folders, Files };

    std::vector<std::string> words;
    Paths paths = Paths::None;
};

bool is_positional(const Option& option);
bool is_flag(const Option& option);
bool is_repeatable(const Option& option);

/// "-o" and "--output".
std::vector<std::string> spellings_of(const Option& option);

/// The words that the value must be one of, if it is so limited.
std::vector<std::string> choices_of(const Option& option);

Offer offer_for(const Option& option);

/// Those that the parser adds.
Option help_option();
Option version_option();

/// All that have dashes, with `--help`.
Options named_options(const Command& command);

/// For every positional argument. A command has at most one row for those.
Offer offer_for_arguments(const Command& command);

/// Each language escapes its own few characters.
std::string with_replacements(std::string_view text, const std::map<char, std::string_view>& replacements);

std::string bash_completions(const std::vector<Command>& commands);
std::string zsh_completions(const std::vector<Command>& commands);
std::string fish_completions(const std::vector<Command>& commands);

/// animspec(1), in roff.
std::string man_page(const std::vector<Command>& commands);

}  // namespace animspec::cli
