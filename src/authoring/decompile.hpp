// Any clip as a spec that a person can edit.
#pragma once

#include "authoring/readout.hpp"

namespace animspec {

struct Decompiled {
    std::string text;
    double error = 0;  ///< The furthest that a joint is from the clip's when the text is compiled, in metres.
};

/// `rig_in_spec` is how the spec would name the clip's file, which only a creature's does. `options` are
/// those that `played` was made with.
Decompiled decompile(const PlayedFile& played, const std::string& rig_in_spec, double tolerance,
                     const CompileOptions& options, Workspace& workspace);

}  // namespace animspec
