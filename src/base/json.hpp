#pragma once

#include <string>

#include "base/value.hpp"

namespace animspec {

enum class JsonLayout { Compact, Indented };

/// Always valid JSON: bytes that are not UTF-8 become U+FFFD, and numbers that are not finite become null.
std::string to_json(const Value& value, JsonLayout layout = JsonLayout::Compact);

}  // namespace animspec
