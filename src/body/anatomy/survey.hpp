#pragma once

#include <map>
#include <vector>

#include "body/model.hpp"
#include "body/names/parse.hpp"

namespace animspec::anatomy {

using naming::BoneName;
using naming::Word;
using RoleMap = std::map<Role, BoneIndex>;
using Chain = std::vector<BoneIndex>;

/// What is known of one node before any role is given out.
struct BoneFacts {
    BoneName name;           ///< Its `part` is `Unknown` unless the name can be trusted.
    bool is_body = false;    ///< It may take a role: it is no helper and, in a skinned rig, no prop.
    bool is_stated = false;  ///< The user or the file gave its role, which then stands in for its name.
    BoneIndex main_child = kNoBone;  ///< The child that starts its longest line of body bones.
    BoneIndex far_end = kNoBone;     ///< The last bone of that line.
    double reach = 0;                ///< The line's length.
};

struct Survey {
    const Model& model;
    const Skeleton& skeleton;
    RoleMap stated;
    std::vector<BoneFacts> facts;
    double lowest = 0;  ///< The height of the lowest joint.
    double highest = 0;
    double size = 0;  ///< The joints' largest extent along an axis.

    const BoneName& name(BoneIndex bone) const { return facts[bone].name; }
    Word part(BoneIndex bone) const { return facts[bone].name.part; }
    const Vec3& at(BoneIndex bone) const { return skeleton.rest_position(bone); }
    double distance(BoneIndex a, BoneIndex b) const { return (at(a) - at(b)).norm(); }

    /// Whether a body bone is `bone` or hangs below it.
    bool leads_to_body(BoneIndex bone) const { return facts[bone].far_end != kNoBone; }

    /// Whether a bone moves any of the mesh, or any bone below it does. These read the mesh.
    bool has_skin(BoneIndex bone) const;
    bool leads_to_skin(BoneIndex bone) const;
    /// From a point to the stretch between two joints.
    double distance_to(const Vec3& point, BoneIndex start, BoneIndex end) const;
    /// How far along that stretch the point lies: 0 at the start and 1 at the end.
    double share_along(const Vec3& point, BoneIndex start, BoneIndex end) const;
    /// The body bones on the longest line down from `bone`, itself included.
    Chain main_line(BoneIndex bone) const;
    /// The bones from `first` down to `last`, which hangs below it.
    Chain line_between(BoneIndex first, BoneIndex last) const;
    /// The height of the lowest joint or tail of `bone` and those below it.
    double lowest_below(BoneIndex bone) const;
    /// Whether a bone's name has one of these words, which are in lower case.
    bool is_called(BoneIndex bone, std::initializer_list<std::string_view> words) const;
};

Survey survey_model(const Model& model, RoleMap stated);

/// Works out the facts anew, once the model has changed.
void take_stock(Survey& survey);

/// The bone with a role, or `kNoBone`.
BoneIndex bone_with(const RoleMap& roles, Part part, Side side = Side::Centre);

/// Gives a bone a role, and takes any other role from it.
void force_role(RoleMap& roles, Role role, BoneIndex bone);

}  // namespace animspec::anatomy
