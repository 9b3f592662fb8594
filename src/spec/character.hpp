#pragma once

#include <optional>

#include "base/diagnostic.hpp"
#include "base/value.hpp"
#include "body/mannequin.hpp"

namespace animspec {

/// The rig that a character spec's `SPEC` describes. `globals` holds the file's variables.
/// Nothing when it has errors, which are reported.
std::optional<Mannequin> decode_character(const Value& globals, Diagnostics& diagnostics);

}  // namespace animspec
