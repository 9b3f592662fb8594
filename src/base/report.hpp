#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/diagnostic.hpp"
#include "base/value.hpp"

namespace animspec {

enum class Colour { Off, On };

/// As a compiler prints it: place, message, the source line with the span marked, and the help.
std::string to_text(const Diagnostic& diagnostic, Colour colour = Colour::Off);

/// A list of {"severity", "code", "message", "file", "line", "column", "help"}. What is unknown is None.
/// A motion finding also has "bone", "first_frame", "last_frame", "size" and "unit".
Value to_value(const Diagnostics& diagnostics);

/// What a code means, in plain words.
struct RuleText {
    std::string_view summary;
    std::string_view cause;
    std::string_view fix;
};

/// A SARIF 2.1.0 log of one run.
Value to_sarif(const Diagnostics& diagnostics, std::string_view tool_version,
               const std::function<RuleText(Code)>& describe);

/// One line: a GitHub Actions workflow command that annotates the source.
std::string to_github(const Diagnostic& diagnostic);

}  // namespace animspec
