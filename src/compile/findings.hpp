// How findings are gathered and judged, whatever was checked.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/diagnostic.hpp"
#include "platform/files.hpp"

namespace animspec {

/// Severities in place of the rules' own. None turns a rule off.
using Levels = std::map<Code, std::optional<Severity>>;

/// Errors stay errors, since there is no sound output after one.
void apply_levels(const Levels& levels, Diagnostics& diagnostics);

/// Whether there are errors, or warnings in strict mode.
bool fails(const Diagnostics& diagnostics, bool strict);

/// Runs `work`, and turns whatever it throws into a finding, in `file` unless it names its own.
void capture_failure(const Path& file, Diagnostics& diagnostics, const std::function<void()>& work);

}  // namespace animspec
