// What `build` prints, while it runs and at its end.
#pragma once

#include <string>

#include "cli/print.hpp"
#include "project/batch.hpp"

namespace animspec::cli {

struct BuildStyle {
    Format format = Format::Text;
    bool explain = false;
    bool dry_run = false;
    Path root;  ///< From where the user is to the folder that the build's paths start at.
};

/// Runs `build`, with a bar on a terminal and elsewhere a line for each target that is compiled, and prints
/// all that there is to say of it. A result with no manifest got no further than its findings.
BuildResult report_build(const BuildStyle& style,
                         const std::function<BuildResult(const BuildObserver&)>& build);

}  // namespace animspec::cli
