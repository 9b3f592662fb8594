// What compiling a spec and using it as a source have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/compile.hpp"

namespace animspec {

/// "walk" for "specs/walk.spec.py".
std::string clip_name_of(const Path& spec_path);

/// ".spec.py" in any case, as file systems that ignore case let people save it.
bool has_spec_ending(std::string_view name);

/// The one rig that a file's clips name, if any does. Throws a `Failure` if they disagree.
std::optional<RigAddress> rig_of_clips(const std::vector<Spec>& specs, const Path& spec_path, ReadLog& reads);

/// Lets the command line beat the spec's conventions, and the project stand in for them.
void choose_conventions(const CompileOptions& options, Spec& spec);

/// A spec that other specs use, evaluated and decoded.
struct SpecFile {
    script::Source source;
    std::vector<Spec> specs;
    Diagnostics diagnostics;  ///< With their places.
    std::vector<FileRead> files_read;
};

/// Every mistake ends up in the result. `hashes` gives the files read their digests.
SpecFile read_spec_file(const Path& path, const script::Limits& limits, Workspace& workspace, bool hashes);

/// Runs the file once for each workspace. Every call notes the files that it read.
std::shared_ptr<const SpecFile> load_spec_file(const Path& path, const script::Limits& limits,
                                               Workspace& workspace, ReadLog& reads);

/// A path from the working directory if it lies below that, and else from the root.
Path shortest_spelling(const Path& path);

}  // namespace animspec
