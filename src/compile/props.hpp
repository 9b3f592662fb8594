// Props on their way to an output. A file has one node for each name, whichever clips use it.
#pragma once

#include "compile/compile.hpp"

namespace animspec {

/// Reads a prop's file as a rig's is read. Nothing when it has errors, which are reported.
std::optional<gltf::Document> load_prop_file(const Name& file, const Path& spec_path,
                                             const script::Limits& limits, Workspace& workspace,
                                             ReadLog& reads, Diagnostics& diagnostics);

/// Reports names that the rig has taken, and props that the output has no place for.
void check_props(const CompileOptions& options, Compilation& compilation);

/// The rig's file with the props of some clips. It throws if two of one name differ.
gltf::Document with_props_of(const std::vector<const CompiledClip*>& clips, const gltf::Document& rig);

}  // namespace animspec
