#pragma once

#include <optional>
#include <vector>

#include "body/anatomy/survey.hpp"

namespace animspec::anatomy {

/// An arm or a leg. Only `upper` is always there.
struct Limb {
    Side side = Side::Centre;
    BoneIndex girdle = kNoBone;  ///< A collarbone, or a bone between the hips and the thigh.
    BoneIndex upper = kNoBone;
    BoneIndex lower = kNoBone;
    BoneIndex end = kNoBone;  ///< The hand or foot.
    BoneIndex toe = kNoBone;
    Chain joints;      ///< Where a creature's leg bends above its foot, from `lower` on.
    Chain bones;       ///< Of a leg whose bones the user stated.
    std::string name;  ///< Likewise.

    BoneIndex last() const {
        if (end != kNoBone) return end;
        if (!joints.empty()) return joints.back();
        return lower != kNoBone ? lower : upper;
    }
};

struct Limbs {
    std::vector<Limb> arms;  ///< At most one on each side.
    std::vector<Limb> legs;
    std::vector<Limb> wings;  ///< Only their `side` and `upper`.
};

struct BranchPair {
    BoneIndex a = kNoBone;
    BoneIndex b = kNoBone;
    double mismatch = 0;
};

/// Longest first. Nothing inside a known limb or another pair counts, so fingers do not.
std::vector<BranchPair> branch_pairs(const Survey& survey, const Limbs& known);

/// Whether a branch ends in three or more jointed digits, as no braid, ribbon or wing does.
bool has_fingers(const Survey& survey, BoneIndex branch);

/// The limbs that names and hierarchy agree on.
Limbs limbs_by_name(const Survey& survey);

/// Adds the arms, or the legs, that names did not give, from pairs of like branches.
void add_limbs_by_shape(const Survey& survey, const std::optional<Vec3>& forward, Limbs& limbs);

/// Finds the foot and every joint of an animal's leg, whose names are a poor guide: its "ankle" may be a
/// hock.
Limb as_creature_leg(const Survey& survey, const Vec3& forward, Limb leg);

/// Divides a line of bones whose names do not tell them apart.
Limb arm_along(const Survey& survey, Chain line);
Limb leg_along(const Survey& survey, Chain line);

/// The same for a line that is all leg.
Limb limb_of_bones(const Survey& survey, const Chain& line);

/// Whether a limb that could be an arm holds up the front of a body that lies level.
bool is_foreleg(const Survey& survey, const Limb& limb, const Limb& hind_leg);

/// Level, and as long as the limbs are far apart. Zero when no limb has a partner.
Vec3 leftward(const Survey& survey, const Limbs& limbs);

/// Level: where toes, or else knees, point. Zero when they do not tell.
Vec3 legs_pointing(const Survey& survey, const std::vector<Limb>& legs);

/// The direction that the character faces.
Vec3 facing_of(const Survey& survey, const Limbs& limbs, const Vec3& fallback);

}  // namespace animspec::anatomy
