// What becomes of the clips that a rig's file holds already.
#pragma once

#include "compile/compile.hpp"

namespace animspec {

/// Adds a `clip-replaced` note for each clip of the rig that animspec did not compile, and that gives way
/// to a new one of its name.
void note_replaced_clips(const CompileOptions& options, Compilation& compilation);

/// Whether `out` is the GLB that the command line names as the rig.
bool is_in_place(const Path& out, const CompileOptions& options);

/// Throws a `write-failed` `Failure` if adding the clips to the rig's own file would lose something.
void check_in_place(const Path& out, const CompileOptions& options, const Compilation& compilation);

}  // namespace animspec
