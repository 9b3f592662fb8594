#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/files.hpp"

namespace animspec {

/// Where two clips lie farthest apart in world space.
struct ClipDifference {
    std::string clip;
    std::string other_clip;
    double distance_mm = 0;
    std::string bone;  ///< Empty when they agree exactly.
    double frame = 0;  ///< At the first clip's rate. A key between frames gives a fraction.
    double seconds = 0;
};

struct Comparison {
    std::vector<ClipDifference> clips;
    /// In words, what no distance measures: lengths, flags, events, morph weights, and clips or animated
    /// bones that only one file has.
    std::vector<std::string> mismatches;

    /// Null when no clips were paired.
    const ClipDifference* largest() const;
    bool agrees_within(double tolerance_mm) const;
};

/// Compares the clips of two glTF files at every frame and key. Clips pair by name; when no name is
/// shared, the last of each file do. Throws a `Failure` that names its file.
Comparison compare_files(const Path& first, const Path& second, const std::optional<std::string>& only_clip);

}  // namespace animspec
