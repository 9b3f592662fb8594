#pragma once

#include <optional>

#include "animspec/base/diagnostic.hpp"
#include "animspec/base/value.hpp"
#include "animspec/rig/mannequin.hpp"

namespace animspec {

/// The rig that a character spec's `SPEC` describes. `globals` holds the file's variables.
/// Nothing when it has errors, which are reported.
std::optional<Mannequin> decode_character(const Value& globals, Diagnostics& diagnostics);

}  // namespace animspec
