#pragma once

#include <string>

#include "animspec/base/diagnostic.hpp"
#include "animspec/base/value.hpp"

namespace animspec {

/// As a compiler prints it: place, message, the source line with the span marked, and the help.
std::string to_text(const Diagnostic& diagnostic);

/// A list of {"severity", "code", "message", "file", "line", "column", "help"}. What is unknown is None.
Value to_value(const Diagnostics& diagnostics);

}  // namespace animspec
