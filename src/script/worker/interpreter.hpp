#pragma once

#include <optional>

#include "script/fault.hpp"

namespace animspec::script {

/// Starts CPython in this process, deaf to the environment and the same on every run. It is never
/// finalised. Nothing here depends on a spec.
std::optional<Fault> start_interpreter();

}  // namespace animspec::script
