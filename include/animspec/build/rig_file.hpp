#pragma once

#include <optional>
#include <string>
#include <vector>

#include "animspec/gltf/document.hpp"
#include "animspec/python/evaluate.hpp"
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

/// A rig that is named on the command line. Throws a `rig-not-found` `Failure`.
RigAddress find_rig(const std::string& name);

/// The rig that a spec names, if it names one. Throws a `rig-not-found` `Failure` with the places tried.
std::optional<RigAddress> find_rig_of(const Spec& spec, const Path& spec_path);

/// Reads a rig of any kind. Nothing when it has errors, which are reported.
std::optional<gltf::Document> load_rig(const RigAddress& address, const python::Limits& limits,
                                       Diagnostics& diagnostics);

/// The same for a rig that is named on the command line.
std::optional<gltf::Document> load_rig(const std::string& name, const python::Limits& limits,
                                       Diagnostics& diagnostics);

}  // namespace animspec
