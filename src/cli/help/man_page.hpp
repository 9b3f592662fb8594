#pragma once

#include "cli/command.hpp"

namespace animspec::cli {

/// animspec(1), in roff.
std::string man_page(const std::vector<Command>& commands);

}  // namespace animspec::cli
