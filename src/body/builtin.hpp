#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/mannequin.hpp"

namespace animspec {

/// As they follow "builtin:".
std::vector<std::string> builtin_rig_names();

std::optional<Mannequin> builtin_rig(std::string_view name);

}  // namespace animspec
