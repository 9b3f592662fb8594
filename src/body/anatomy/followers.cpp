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
        const bool names_upper = name.said_part == Word::UpperArm || name.said_part == Word::UpperLeg;
        return part.next != kNoBone && (part.is_upper || !names_upper) &&
               survey.share_along(survey.at(bone), part.bone, part.next) < 0.95;
    }
    if (name.part != Word::Unknown && name.part == survey.part(part.bone)) return true;
    const bool says_the_same = name.said_part != Word::Unknown && name.said_part == survey.part(part.bone);
    return survey.skeleton[bone].is_joint && survey.has_skin(bone) &&
           (says_the_same || !survey.leads_to_skin(part.bone));
}

void hang_doubles(const Survey& survey, const Limbs& limbs, const RoleMap& roles, Parents& parents) {
    const Skeleton& skeleton = survey.skeleton;
    std::vector<LimbBone> parts = limb_bones_of(limbs);
    // Clothes may come with a whole skeleton of their own.
    for (const auto& [role, bone] : roles) {
        if (role.part != Part::Root && role.part <= Part::Shoulder) parts.push_back({bone});
    }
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

/// Gathers loose pieces onto the body, the nearest first, so that a feather finds a wing that was loose too.
class Gatherer {
public:
    Gatherer(const Survey& survey, const RoleMap& roles, Parents& parents)
        : survey_(survey),
          parents_(parents),
          hips_(bone_with(roles, Part::Hips)),
          head_(bone_with(roles, Part::Head)) {}

    void gather() {
        find_pieces();
        offer_hosts(hips_);
        while (!pieces_.empty()) {
            const auto nearest = std::ranges::min_element(pieces_, {}, &Piece::distance);
            const Piece piece = *nearest;
            pieces_.erase(nearest);
            if (piece.host == kNoBone || would_carry(parents_, piece.top, piece.host)) continue;
            parents_[piece.top] = piece.host;
            offer_hosts(piece.top);
        }
    }

private:
    struct Piece {
        BoneIndex top = kNoBone;
        BoneIndex host = kNoBone;
        double distance = 0;  ///< To that host. Until it has one, the furthest that one may be.
    };

    void find_pieces() {
        constexpr std::size_t kMostPieces = 500;
        for (BoneIndex bone = 0; bone < survey_.skeleton.size() && pieces_.size() < kMostPieces; ++bone) {
            const BoneName& name = survey_.name(bone);
            if (!survey_.skeleton[bone].is_joint || would_carry(parents_, hips_, bone) ||
                would_carry(parents_, bone, hips_) || (!name.is_deform && !survey_.has_skin(bone)))
                continue;
            if (name.is_facial && head_ != kNoBone && !would_carry(parents_, bone, head_)) {
                parents_[bone] = head_;
            } else {
                pieces_.push_back({bone, kNoBone, (name.is_deform ? 2 : 0.2) * survey_.size});
            }
            bone = survey_.skeleton.subtree_end(bone) - 1;
        }
    }

    /// The joint that a bone leads to: toward the head if it can.
    BoneIndex end_of(BoneIndex bone) const {
        for (const BoneIndex child : survey_.skeleton.children(bone)) {
            if (survey_.skeleton.carries(child, head_)) return child;
        }
        return survey_.facts[bone].main_child != kNoBone ? survey_.facts[bone].main_child : bone;
    }

    void offer_hosts(BoneIndex top) {
        constexpr double kTrunkThickness = 0.04;
        const Skeleton& skeleton = survey_.skeleton;
        for (BoneIndex host = top; host < skeleton.subtree_end(top); ++host) {
            if (!survey_.facts[host].is_body) continue;
            const BoneIndex end = end_of(host);
            const double thickness = skeleton.carries(host, head_) ? kTrunkThickness * survey_.size : 0;
            for (Piece& piece : pieces_) {
                const Side side = survey_.name(piece.top).side;
                if (side != Side::Centre && survey_.name(host).side == opposite(side)) continue;
                // A chain may run toward the body.
                for (const BoneIndex joint :
                     {piece.top, std::max(piece.top, survey_.facts[piece.top].far_end)}) {
                    const double distance = survey_.distance_to(survey_.at(joint), host, end) - thickness;
                    if (distance < piece.distance) piece = {piece.top, host, distance};
                }
            }
        }
    }

    const Survey& survey_;
    Parents& parents_;
    BoneIndex hips_;
    BoneIndex head_;
    std::vector<Piece> pieces_;
};

}  // namespace

Parents followers_parents(const Survey& survey, const Limbs& limbs, const RoleMap& roles,
                          bool was_in_pieces) {
    Parents parents = parents_of(survey.skeleton);
    hang_doubles(survey, limbs, roles, parents);
    join_limb_roles(roles, parents);
    // On a rig that is otherwise whole, what hangs apart is meant to: a ball, a stand, a shadow.
    if (was_in_pieces && roles.contains({Part::Hips})) Gatherer(survey, roles, parents).gather();
    return parents;
}

}  // namespace animspec::anatomy
