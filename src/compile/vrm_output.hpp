// Outputs for VRM players.
#pragma once

#include <string>
#include <vector>

#include "compile/compile.hpp"

namespace animspec {

OutputFormat format_named_by(const Path& out);

/// Reports what a VRM Animation cannot hold of a baked clip.
void check_vrm_animation(const CompiledClip& clip, Diagnostics& diagnostics);

/// That for each clip, if the output is one; or else whatever a VRM player will not show.
void check_for_vrm(const CompileOptions& options, Compilation& compilation);

struct VrmAnimationFile {
    Animation animation;  ///< On the file's own nodes.
    std::string bytes;
};

/// For a clip in which `check_vrm_animation` finds no error.
VrmAnimationFile vrm_animation_of(const CompiledClip& clip, const CompileOptions& options);

/// The same for the only clip of some compilations. Throws a `Failure` if they have several.
VrmAnimationFile vrm_animation_of(const std::vector<const Compilation*>& compilations,
                                  const CompileOptions& options);

}  // namespace animspec
