#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/diagnostic.hpp"
#include "body/body.hpp"

namespace animspec {

/// What a name in a spec means on a rig.
struct BoneMatch {
    enum class Kind {
        Found,
        MissingRole,  ///< It names a role that this rig lacks.
        Unknown,
        Ambiguous,
    };

    Kind kind = Kind::Unknown;
    /// The bone found. For a missing torso role, its nearest parent that the rig has; else `kNoBone`.
    BoneIndex bone = kNoBone;
    std::optional<Role> role;  ///< The role that the name stands for, if any.
    std::string message;       ///< Unless found: what is wrong, and how to mend it.
    std::string help;
    /// For the name of a whole tail or wing: each such, from base to tip. `bone` is the first of all.
    std::vector<std::vector<BoneIndex>> chains;
};

/// By exact name or "#12" alone, for `bone_map`, which is read before roles are known.
BoneMatch find_node(const Skeleton& skeleton, std::string_view name);

/// By exact name, "#12", a standard name, or the same role's name in any common scheme.
BoneMatch find_bone(const Body& body, std::string_view name);

/// What "Tail", "Tail2", "tail_02", "WingL", "Wing2L" and "Jaw" mean. Nothing for any other name.
std::optional<BoneMatch> find_appendage(const Body& body, std::string_view name);

/// Whether some bone has the standard name of a role that another one holds.
bool has_misleading_names(const Body& body);

/// A name that finds just this bone, and needs no escapes between quotes.
std::string name_to_paste(const Body& body, BoneIndex bone);

/// A note about the roles that are doubtful, with the `bone_map` that would settle them.
std::optional<Diagnostic> doubts_about(const Body& body);

/// The role that a name stands for by itself: a standard name, or one of a common scheme.
std::optional<Role> role_named(std::string_view name);

}  // namespace animspec
