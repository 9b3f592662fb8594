// Completion scripts, written from the table of commands.
#pragma once

#include "cli/command.hpp"

namespace animspec::cli {

std::string bash_completions(const std::vector<Command>& commands);
std::string zsh_completions(const std::vector<Command>& commands);
std::string fish_completions(const std::vector<Command>& commands);

}  // namespace animspec::cli
