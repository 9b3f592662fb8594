#pragma once

#include <span>

#include "lint/explain.hpp"

namespace animspec::lint {

std::span<const Explanation> error_explanations();
std::span<const Explanation> spec_explanations();
std::span<const Explanation> motion_explanations();

}  // namespace animspec::lint
