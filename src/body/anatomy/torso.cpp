// The torso is the line of bones from where the legs meet to the head.
#include <algorithm>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

bool names_hips(const Survey& survey, BoneIndex bone) {
    const Word part = survey.part(bone);
    return survey.name(bone).side == Side::Centre && (part == Word::Hip || part == Word::Pelvis);
}

bool names_back(const Survey& survey, BoneIndex bone) {
    const Word part = survey.part(bone);
    return survey.name(bone).side == Side::Centre && (part == Word::Spine || part == Word::Chest);
}

BoneIndex meeting_point(const Survey& survey, const std::vector<Limb>& limbs) {
    if (limbs.size() < 2) return kNoBone;
    BoneIndex shared = limbs[0].upper;
    for (const Limb& limb : limbs) shared = survey.skeleton.common_ancestor(shared, limb.upper);
    return shared;
}

/// The first bone that a central name fits, with those below `anchor` before all others.
BoneIndex central_bone_named(const Survey& survey, Word part, BoneIndex anchor) {
    BoneIndex best = kNoBone;
    int best_rank = -1;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        if (survey.part(bone) != part || survey.name(bone).side != Side::Centre) continue;
        if (survey.facts[bone].is_stated) return bone;
        const int rank = 2 * (anchor != kNoBone && survey.skeleton.carries(anchor, bone)) +
                         !survey.skeleton[bone].has_mesh;
        if (rank > best_rank) {
            best = bone;
            best_rank = rank;
        }
    }
    return best;
}

/// The bones that go on from `start` through no limb: upward, or forward on a creature.
Chain line_beyond(const Survey& survey, BoneIndex start, const Limbs& limbs, const Vec3& onward) {
    const auto holds_limb = [&](BoneIndex bone) {
        const auto held = [&](const Limb& limb) { return survey.skeleton.carries(bone, limb.upper); };
        return std::any_of(limbs.arms.begin(), limbs.arms.end(), held) ||
               std::any_of(limbs.legs.begin(), limbs.legs.end(), held);
    };
    BoneIndex best = kNoBone;
    double furthest = 0;
    for (const BoneIndex child : survey.skeleton.children(start)) {
        if (!survey.leads_to_body(child) || survey.name(child).side != Side::Centre || holds_limb(child))
            continue;
        const auto advance = [&](BoneIndex bone) { return (survey.at(bone) - survey.at(start)).dot(onward); };
        // Long hair takes the neck's far end back down, which must not count against it.
        const double progress = advance(child) + std::max(0.0, advance(survey.facts[child].far_end));
        if (progress > furthest) {
            best = child;
            furthest = progress;
        }
    }
    return survey.main_line(best);
}

/// Whether the last bone only marks the top of the head: it moves no mesh, or lies a head's length on.
bool ends_at_crown(const Survey& survey, const Chain& line) {
    const std::size_t count = line.size();
    if (count < 2) return false;
    if (survey.has_skin(line[count - 1])) return false;
    if (survey.has_skin(line[count - 2])) return true;
    return count >= 3 && survey.distance(line[count - 2], line[count - 1]) >
                             1.1 * survey.distance(line[count - 3], line[count - 2]);
}

/// The head among the bones above the chest, when none is called so.
BoneIndex head_on_line(const Survey& survey, const Chain& line) {
    if (line.empty()) return kNoBone;
    // Rigify's spine runs on through the neck and ends in the head.
    const auto last_spine =
        std::find_if(line.rbegin(), line.rend(), [&](BoneIndex bone) { return names_back(survey, bone); });
    if (last_spine != line.rend() && last_spine + 1 != line.rend()) return *last_spine;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const BoneIndex bone = line[index];
        if (survey.skeleton.children(bone).size() < 2 || survey.part(bone) == Word::Neck) continue;
        // A face's bones may hang from a holder that lies on the head's own joint.
        const bool holds_face = index >= 2 && survey.distance(line[index - 1], bone) < 1e-3 * survey.size;
        return holds_face ? line[index - 1] : bone;
    }
    const BoneIndex head = line[line.size() - (ends_at_crown(survey, line) ? 2 : 1)];
    // Where only a neck is named, the last of its bones turns the head.
    const bool ends_neck =
        survey.part(head) == Word::Neck && head != line[0] && survey.part(line[0]) == Word::Neck;
    return ends_neck || survey.part(head) == Word::Unknown ? head : kNoBone;
}

/// Where the arms, or a creature's front legs or wings, leave the spine.
BoneIndex shoulder_fork(const Survey& survey, const Limbs& limbs) {
    if (limbs.arms.size() == 2) return meeting_point(survey, limbs.arms);
    if (limbs.legs.size() <= 2) return meeting_point(survey, limbs.wings);
    return meeting_point(survey, {limbs.legs[0], limbs.legs[1]});
}

/// The last of the longest run of bones that are named as a spine or neck.
BoneIndex end_of_named_spine(const Survey& survey) {
    std::vector<int> runs(survey.skeleton.size(), 0);
    BoneIndex end = kNoBone;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        const BoneIndex parent = survey.skeleton.parent(bone);
        const bool named = names_back(survey, bone) || survey.part(bone) == Word::Neck;
        runs[bone] = (parent == kNoBone ? 0 : runs[parent]) + (named ? 1 : 0);
        if (named && (end == kNoBone || runs[bone] > runs[end])) end = bone;
    }
    return end;
}

BoneIndex find_head(const Survey& survey, const Limbs& limbs, BoneIndex fork) {
    const BoneIndex named = central_bone_named(survey, Word::Head, fork);
    if (named != kNoBone || fork == kNoBone) return named;
    Vec3 onward = Vec3::UnitY();
    if (limbs.legs.size() > 2 || !limbs.wings.empty())
        onward += direction_or(leftward(survey, limbs).cross(onward), onward);
    const BoneIndex head = head_on_line(survey, line_beyond(survey, fork, limbs, onward));
    if (head != kNoBone || limbs.arms.empty()) return head;
    // Rigify's deforming spine may not be what the arms hang from.
    const BoneIndex end = end_of_named_spine(survey);
    const bool over_arms = end != kNoBone && survey.at(end).y() > survey.at(limbs.arms[0].upper).y();
    return over_arms && !survey.skeleton.carries(end, fork) && survey.part(end) == Word::Spine ? end
                                                                                               : kNoBone;
}

BoneIndex find_hips(const Survey& survey, const Limbs& limbs, BoneIndex top) {
    const BoneIndex stated = bone_with(survey.stated, Part::Hips);
    if (stated != kNoBone) return stated;
    BoneIndex hips = meeting_point(survey, limbs.legs);
    if (hips != kNoBone && top != kNoBone) {
        const BoneIndex shared = survey.skeleton.common_ancestor(hips, top);
        if (shared != kNoBone) hips = shared;
    }
    if (hips == kNoBone) {
        hips = central_bone_named(survey, Word::Hip, kNoBone);
        return hips != kNoBone ? hips : central_bone_named(survey, Word::Pelvis, kNoBone);
    }
    // The legs may meet at a bone just below the one that is called the hips.
    const BoneIndex parent = survey.skeleton.parent(hips);
    return !names_hips(survey, hips) && parent != kNoBone && names_hips(survey, parent) ? parent : hips;
}

/// The bones between hips and `top`, that one included, which bend the body and leave the hind legs be.
Chain torso_line(const Survey& survey, const Limbs& limbs, BoneIndex hips, BoneIndex top) {
    Chain line;
    for (BoneIndex bone = top; bone != kNoBone && bone != hips; bone = survey.skeleton.parent(bone)) {
        if (!limbs.legs.empty() && survey.skeleton.carries(bone, limbs.legs.back().upper)) break;
        const bool named = names_back(survey, bone) || survey.part(bone) == Word::Neck;
        if (named || (hips != kNoBone && survey.facts[bone].is_body && survey.part(bone) != Word::Root &&
                      !names_hips(survey, bone)))
            line.push_back(bone);
    }
    std::reverse(line.begin(), line.end());
    return line;
}

Chain::const_iterator find_neck(const Survey& survey, const Limbs& limbs, const Chain& line, BoneIndex fork,
                                BoneIndex head) {
    const auto named = std::find_if(line.begin(), line.end(),
                                    [&](BoneIndex bone) { return survey.part(bone) == Word::Neck; });
    if (named != line.end() || fork == kNoBone || head == kNoBone) return named;
    const bool forks_on_line =
        survey.skeleton.carries(fork, head) && std::count(line.begin(), line.end(), fork) > 0;
    return std::find_if(line.begin(), line.end(), [&](BoneIndex bone) {
        // Whatever an animal has ahead of its shoulders is its neck.
        if (!limbs.arms.empty() && names_back(survey, bone) && survey.part(head) == Word::Head) return false;
        if (forks_on_line) return bone > fork;
        return !limbs.arms.empty() && survey.at(bone).y() > survey.at(limbs.arms[0].upper).y();
    });
}

void add_spine_roles(const Survey& survey, Chain spine, RoleMap& roles) {
    const auto stated = std::find(spine.begin(), spine.end(), bone_with(survey.stated, Part::Spine));
    if (stated != spine.end()) spine.erase(spine.begin(), stated);
    if (spine.empty()) return;
    roles[{Part::Spine}] = spine[0];
    if (spine.size() == 1) return;
    auto chest = std::find(spine.begin(), spine.end(), bone_with(survey.stated, Part::Chest));
    if (chest == spine.end()) {
        chest = std::find_if(spine.begin() + 1, spine.end() - 1,
                             [&](BoneIndex bone) { return survey.part(bone) == Word::Chest; });
        if (chest == spine.end() - 1) chest = spine.begin() + spine.size() / 2;
    }
    roles[{Part::Chest}] = *chest;
    if (*chest != spine.back()) roles[{Part::UpperChest}] = spine.back();
}

/// The nearest bone above the hips that is called a root, or else a topmost joint near the ground.
BoneIndex find_root(const Survey& survey, BoneIndex hips) {
    BoneIndex named_node = kNoBone;
    BoneIndex top_joint = kNoBone;
    for (BoneIndex bone = survey.skeleton.parent(hips); bone != kNoBone;
         bone = survey.skeleton.parent(bone)) {
        const bool is_joint = survey.skeleton[bone].is_joint;
        if (survey.part(bone) == Word::Root && is_joint) return bone;
        if (survey.part(bone) == Word::Root && named_node == kNoBone) named_node = bone;
        if (is_joint) top_joint = bone;
    }
    const bool low =
        top_joint != kNoBone && survey.at(top_joint).y() < (survey.lowest + survey.at(hips).y()) / 2;
    return low ? top_joint : named_node;
}

void add_eye_roles(const Survey& survey, BoneIndex head, RoleMap& roles) {
    for (BoneIndex bone = head + 1; bone < survey.skeleton.subtree_end(head); ++bone) {
        const Side side = survey.name(bone).side;
        if (survey.part(bone) == Word::Eye && side != Side::Centre)
            roles.emplace(Role{Part::Eye, side}, bone);
    }
}

}  // namespace

void add_torso_roles(const Survey& survey, const Limbs& limbs, RoleMap& roles) {
    const BoneIndex fork = shoulder_fork(survey, limbs);
    const BoneIndex head = find_head(survey, limbs, fork);
    BoneIndex top = head != kNoBone ? survey.skeleton.parent(head) : end_of_named_spine(survey);
    if (top == kNoBone) top = fork;
    const BoneIndex hips = find_hips(survey, limbs, top);
    const Chain line = torso_line(survey, limbs, hips, top);
    const auto neck = find_neck(survey, limbs, line, fork, head);
    add_spine_roles(survey, Chain(line.begin(), neck), roles);
    if (neck != line.end()) roles[{Part::Neck}] = *neck;
    if (head != kNoBone) {
        roles[{Part::Head}] = head;
        add_eye_roles(survey, head, roles);
    }
    if (hips == kNoBone || hips == head) return;
    force_role(roles, {Part::Hips}, hips);
    const BoneIndex root = find_root(survey, hips);
    if (root != kNoBone) force_role(roles, {Part::Root}, root);
}

}  // namespace animspec::anatomy
