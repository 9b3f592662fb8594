#pragma once

#include <optional>
#include <string_view>

#include "base/value.hpp"

namespace animspec::fuzz {

/// Nothing for text that is not JSON, or is nested deeper than a spec may be.
std::optional<Value> parse_json(std::string_view text);

}  // namespace animspec::fuzz
