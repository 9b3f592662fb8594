#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace animspec::script {

/// The variables whose values leave a spec. Of any other, only the name and the type do.
inline constexpr std::array<std::string_view, 4> kSpecVariables{"ANIMATION", "ANIMATIONS", "MOTION", "SPEC"};

inline bool is_spec_variable(std::string_view name) {
    return std::find(kSpecVariables.begin(), kSpecVariables.end(), name) != kSpecVariables.end();
}

}  // namespace animspec::script
