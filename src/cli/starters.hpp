#pragma once

#include <span>
#include <string_view>

namespace animspec::cli {

struct Starter {
    std::string_view name;
    std::string_view text;
};

/// The library in specs/, by name. It is built into the program, so that an installed copy has it too.
std::span<const Starter> starters();

/// docs/authoring.md, without its links.
std::string_view authoring_page();

}  // namespace animspec::cli
