#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "animspec/build/workspace.hpp"
#include "animspec/gltf/document.hpp"
#include "animspec/python/evaluate.hpp"
#include "animspec/rig/rig.hpp"
#include "animspec/spec/spec.hpp"

namespace animspec {

/// Where a rig comes from: a built-in one, or a file that exists.
struct RigAddress {
    std::string builtin;
    Path path;

    bool operator==(const RigAddress&) const = default;

    /// As a user would write it.
    std::string label() const { return builtin.empty() ? path.string() : "builtin:" + builtin; }
};

/// A rig as it was read, or why it could not be.
struct LoadedRig {
    RigAddress address;
    std::optional<gltf::Document> document;  ///< Unset when there are errors.
    Diagnostics diagnostics;
    std::vector<FileRead> files_read;
    std::unique_ptr<OnceCache> analyses = std::make_unique<OnceCache>();

    /// `analyse_rig` of the document, shared among equal overrides.
    std::shared_ptr<const Rig> analysed(const RigOverrides& overrides) const;
};

/// "builtin:NAME" for a name that means a built-in rig and no file, whether or not there is such a rig.
std::optional<std::string> builtin_label(const std::string& name);

/// A rig that is named on the command line. Throws a `rig-not-found` `Failure`. `reads` gets the places
/// where it is not.
RigAddress find_rig(const std::string& name, ReadLog& reads);

/// The same for the rig that a spec names, if it names one.
std::optional<RigAddress> find_rig_of(const Spec& spec, const Path& spec_path, ReadLog& reads);

/// Any file that a spec names, found as its rig is. `kind` is what the `rig-not-found` `Failure` calls it.
Path find_file_of_spec(const Name& name, const std::string& kind, const Path& spec_path, ReadLog& reads);

/// Reads a rig of any kind, once for each workspace. Every call reports its findings and its files.
std::shared_ptr<const LoadedRig> load_rig(const RigAddress& address, const python::Limits& limits,
                                          Workspace& workspace, ReadLog& reads, Diagnostics& diagnostics);

/// Reads a rig from memory, as if `bytes` were the file at `path`. Its findings stay in the result.
std::shared_ptr<const LoadedRig> rig_from_bytes(std::string bytes, const Path& path,
                                                const python::Limits& limits, Workspace& workspace);

/// Reads a rig that is named on the command line. Nothing when it has errors, which are reported.
std::optional<gltf::Document> load_rig(const std::string& name, const python::Limits& limits,
                                       Diagnostics& diagnostics);
std::optional<gltf::Document> load_rig(const std::string& name, const python::Limits& limits, ReadLog& reads,
                                       Diagnostics& diagnostics);

}  // namespace animspec
