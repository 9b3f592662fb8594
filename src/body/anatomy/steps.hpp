// The steps of `recognise_body`, other than the search for limbs.
#pragma once

#include "body/anatomy/limbs.hpp"
#include "body/body.hpp"

namespace animspec::anatomy {

struct Joining {
    Parents parents;
    bool was_in_pieces = false;  ///< And did not only hang a limb one bone too high.
};

/// Joins what names say is one body, wherever the file hangs its pieces.
Joining join_pieces(const Survey& survey);

/// Hangs each bone with no role from the one that it must move with.
Parents followers_parents(const Survey& survey, const Limbs& limbs, const RoleMap& roles, bool was_in_pieces);

/// Root to Head, and the eyes.
void add_torso_roles(const Survey& survey, const Limbs& limbs, RoleMap& roles);

void add_finger_roles(const Survey& survey, const Limb& arm, RoleMap& roles);

/// Sets `legs`, `ground` and `hip_height` on a rig that has its roles and facing.
void stand_on_legs(const Survey& survey, const std::vector<Limb>& legs, Body& body);

/// For a rig that has its roles and legs.
std::vector<BoneIndex> find_twins(const Survey& survey, const Body& body);

/// Sets `limbs.wings`. Arms that spread from a level trunk become them.
void find_wings(const Survey& survey, const Vec3& forward, Limbs& limbs);

/// Sets `wings`, `tails` and `jaw` on a rig that has its legs and twins.
void add_appendages(const Survey& survey, const Limbs& limbs, const RigOverrides& overrides, Body& body);

/// A bone's far end from joints and tails alone, which does not read the mesh.
std::optional<Vec3> skeletal_tip(const Body& body, BoneIndex bone);

/// For a digit whose skeleton stops at its last joint, which is taken to curl along with the one before it.
Vec3 guessed_fingertip(const std::vector<Vec3>& joints, const Vec3& wrist);

/// Names the arms, spine, neck, pelvis and root, and readies each limb for IK. It needs the neutral poses.
void complete_frame(const std::vector<Limb>& legs, Body& body);

/// These two are for a body that is otherwise complete.
std::vector<TwistBone> find_twist_bones(const Survey& survey, const Body& body);
std::vector<Role> find_doubtful_roles(const Survey& survey, const Body& body);

}  // namespace animspec::anatomy
