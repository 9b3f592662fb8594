#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "body/body.hpp"
#include "compile/rig_address.hpp"
#include "compile/workspace.hpp"
#include "formats/gltf/document.hpp"
#include "script/evaluate.hpp"
#include "spec/spec.hpp"

namespace animspec {

/// A rig as it was read, or why it could not be.
struct LoadedRig {
    RigAddress address;
    std::optional<gltf::Document> document;  ///< Unset when there are errors.
    Diagnostics diagnostics;
    std::vector<FileRead> files_read;
    std::unique_ptr<OnceCache> analyses = std::make_unique<OnceCache>();

    /// `analyse_rig` of the document, shared among equal overrides.
    std::shared_ptr<const Body> analysed(const RigOverrides& overrides) const;

    /// The document's, read once.
    const std::vector<gltf::ClipHeading>& clips() const;
    const gltf::ClipInfo& clip(std::size_t index) const;
};

/// Reads a rig of any kind, once for each workspace. Every call reports its findings and its files.
std::shared_ptr<const LoadedRig> load_rig(const RigAddress& address, const script::Limits& limits,
                                          Workspace& workspace, ReadLog& reads, Diagnostics& diagnostics);

/// Reads a rig from memory, as if `bytes` were the file at `path`. Its findings stay in the result.
std::shared_ptr<const LoadedRig> rig_from_bytes(std::string bytes, const Path& path,
                                                const script::Limits& limits, Workspace& workspace);

/// Reads a rig that is named on the command line. Nothing when it has errors, which are reported.
std::optional<gltf::Document> load_rig(const std::string& name, const script::Limits& limits,
                                       Diagnostics& diagnostics, ReadLog* log = nullptr);

}  // namespace animspec
