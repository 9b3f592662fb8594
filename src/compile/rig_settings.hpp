#pragma once

#include <optional>
#include <string>
#include <vector>

#include "body/body.hpp"
#include "compile/rig_file.hpp"

namespace animspec {

/// What a project says about one rig. A spec's own `bone_map`, `anatomy` and `forward` beat it.
struct RigSettings {
    struct Mapping {
        std::string role;
        std::string bone;
        SourceSpan span;  ///< Where a mistake in either name is reported.
    };

    Path path;  ///< Any path to the rig's file, or "builtin:NAME".
    std::optional<Triple> forward;
    std::vector<Mapping> bone_map;
    AnatomySpec anatomy;
    SourceSpan anatomy_span;
};

/// Fills in what `own` leaves open.
void inherit_overrides(const RigOverrides& outer, RigOverrides& own);

/// Fills in what `overrides` leaves open, from those of `settings` that are for the rig at `address`.
void apply_rig_settings(const std::vector<RigSettings>& settings, const RigAddress& address,
                        const Skeleton& skeleton, RigOverrides& overrides, Diagnostics& diagnostics);

}  // namespace animspec
