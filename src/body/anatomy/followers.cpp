// Bones with no role that a constraint used to move: a limb's doubles and twist bones, and a loose face.
#include <algorithm>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

/// A limb's bone, up to the next joint. A hand or foot ends at its own.
struct LimbBone {
    BoneIndex bone = kNoBone;
    BoneIndex next = kNoBone;
    bool is_upper = false;
};

/// The outermost of each limb first, so that a bone on a joint goes with what starts there.
std::vector<LimbBone> limb_bones_of(const Limbs& limbs) {
    std::vector<LimbBone> bones;
    for (const std::vector<Limb>* list : {&limbs.arms, &limbs.legs}) {
        for (const Limb& limb : *list) {
            for (const LimbBone& part :
                 {LimbBone{limb.toe}, LimbBone{limb.end}, LimbBone{limb.lower, limb.end},
                  LimbBone{limb.upper, limb.lower, true}}) {
                if (part.bone != kNoBone) bones.push_back(part);
            }
        }
    }
    return bones;
}

/// For a bone that lies along `part`: whether it stands for it, or for a piece of it.
bool doubles(const Survey& survey, BoneIndex bone, const LimbBone& part) {
    const BoneName& name = survey.name(bone);
    if (name.is_twist) {
        const bool names_upper = name.twisted == Word::UpperArm || name.twisted == Word::UpperLeg;
        return part.next != kNoBone && (part.is_upper || !names_upper) &&
               survey.share_along(survey.at(bone), part.bone, part.next) < 0.95;
    }
    if (name.part != Word::Unknown && name.part == survey.part(part.bone)) return true;
    return survey.skeleton[bone].is_joint && survey.has_skin(bone) && !survey.leads_to_skin(part.bone);
}

void hang_doubles(const Survey& survey, const Limbs& limbs, const RoleMap& roles, Parents& parents) {
    const Skeleton& skeleton = survey.skeleton;
    const std::vector<LimbBone> parts = limb_bones_of(limbs);
    const auto bears_the_body = [&](BoneIndex bone) {
        return std::ranges::any_of(parts,
                                   [&](const LimbBone& part) { return skeleton.carries(bone, part.bone); }) ||
               std::ranges::any_of(roles,
                                   [&](const auto& role) { return skeleton.carries(bone, role.second); });
    };
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone) || bears_the_body(bone)) continue;
        for (const LimbBone& part : parts) {
            const BoneIndex end = part.next != kNoBone ? part.next : part.bone;
            if (survey.distance_to(survey.at(bone), part.bone, end) > 0.005 * survey.size) continue;
            if (would_carry(parents, part.bone, bone)) break;
            if (!doubles(survey, bone, part)) continue;
            parents[bone] = part.bone;
            break;
        }
    }
}

/// A `bone_map` may name joints that do not hang from one another.
void join_limb_roles(const RoleMap& roles, Parents& parents) {
    for (const auto& [role, bone] : roles) {
        const bool continues = role.part == Part::LowerArm || role.part == Part::Hand ||
                               (role.part >= Part::LowerLeg && role.part <= Part::Toe);
        if (!continues) continue;
        const BoneIndex before =
            bone_with(roles, static_cast<Part>(static_cast<int>(role.part) - 1), role.side);
        if (before != kNoBone && !would_carry(parents, before, bone) && !would_carry(parents, bone, before))
            parents[bone] = before;
    }
}

/// The bone of the body that a loose one lies in or on. `kNoBone` if it is far from all.
BoneIndex host_of(const Survey& survey, BoneIndex loose, BoneIndex hips, BoneIndex head) {
    constexpr double kTrunkThickness = 0.04;
    if (survey.name(loose).is_facial && head != kNoBone) return head;
    BoneIndex host = kNoBone;
    double nearest = 0.2 * survey.size;
    for (BoneIndex bone = hips; bone < survey.skeleton.subtree_end(hips); ++bone) {
        if (!survey.facts[bone].is_body) continue;
        const bool is_trunk = head != kNoBone && survey.skeleton.carries(bone, head);
        BoneIndex next = is_trunk ? head : survey.facts[bone].main_child;
        while (is_trunk && next != bone && survey.skeleton.parent(next) != bone)
            next = survey.skeleton.parent(next);
        const double distance = survey.distance_to(survey.at(loose), bone, next == kNoBone ? bone : next) -
                                (is_trunk ? kTrunkThickness * survey.size : 0);
        if (distance < nearest) host = bone;
        nearest = std::min(nearest, distance);
    }
    return host;
}

void hang_loose_flesh(const Survey& survey, const RoleMap& roles, Parents& parents) {
    const BoneIndex hips = bone_with(roles, Part::Hips);
    if (hips == kNoBone) return;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        if (!survey.skeleton[bone].is_joint || would_carry(parents, hips, bone) ||
            would_carry(parents, bone, hips))
            continue;
        if (!survey.name(bone).is_deform && !survey.has_skin(bone)) continue;
        const BoneIndex host = host_of(survey, bone, hips, bone_with(roles, Part::Head));
        if (host != kNoBone && !would_carry(parents, bone, host)) parents[bone] = host;
    }
}

}  // namespace

Parents followers_parents(const Survey& survey, const Limbs& limbs, const RoleMap& roles,
                          bool was_in_pieces) {
    Parents parents = parents_of(survey.skeleton);
    hang_doubles(survey, limbs, roles, parents);
    join_limb_roles(roles, parents);
    // On a rig that is otherwise whole, what hangs apart is meant to: a ball, a stand, a shadow.
    if (was_in_pieces) hang_loose_flesh(survey, roles, parents);
    return parents;
}

}  // namespace animspec::anatomy
