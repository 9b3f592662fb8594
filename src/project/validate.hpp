#pragma once

#include <vector>

#include "project/validation_report.hpp"

namespace animspec {

struct Validation {
    Diagnostics diagnostics;
    std::vector<CheckedClip> clips;
    ReadLog reads;
    std::size_t files = 0;     ///< How many were checked.
    std::size_t failures = 0;  ///< Files that failed, and folders with nothing to check.
};

/// Checks specs as `compile` does, the `*.spec.py` files below folders, and the clips of glTF files.
/// Writes nothing and throws nothing: one bad file stops no other.
Validation validate(const std::vector<Path>& paths, const CompileOptions& options);

}  // namespace animspec
