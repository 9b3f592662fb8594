// Finding the rigs and sources that a command or a spec names.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/lists.hpp"
#include "platform/read_log.hpp"
#include "spec/spec.hpp"

namespace animspec {

constexpr std::string_view kBuiltinPrefix = "builtin:";

/// Of the files that hold a rig or clips.
constexpr std::array<std::string_view, 6> kModelExtensions{".glb", ".gltf", ".vrm", ".vrma", ".fbx", ".bvh"};

inline bool is_model_file(const Path& path) {
    return contains(kModelExtensions, extension_of(path));
}

/// Where a rig comes from: a built-in one, or a file that exists.
struct RigAddress {
    std::string builtin;
    Path path;

    bool operator==(const RigAddress&) const = default;

    /// As a user would write it.
    std::string label() const {
        return builtin.empty() ? path.string() : std::string(kBuiltinPrefix) + builtin;
    }
};

/// However the two paths are spelt.
bool is_same_rig(const RigAddress& a, const RigAddress& b);

/// "builtin:NAME" for each built-in rig.
std::vector<std::string> builtin_labels();

/// "builtin:NAME" for a name that means a built-in rig and no file, whether or not there is such a rig.
std::optional<std::string> builtin_label(const std::string& name);

/// A rig that is named on the command line. Throws a `rig-not-found` `Failure`. `reads` gets the places
/// where it is not.
RigAddress find_rig(const std::string& name, ReadLog& reads);

/// The same for the rig that a spec names, if it names one.
std::optional<RigAddress> find_rig_of(const Spec& spec, const Path& spec_path, ReadLog& reads);

/// Any file that a spec names, found as its rig is. `kind` is what the `rig-not-found` `Failure` calls it.
Path find_file_of_spec(const Name& name, const std::string& kind, const Path& spec_path, ReadLog& reads);

}  // namespace animspec
