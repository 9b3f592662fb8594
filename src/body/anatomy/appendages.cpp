// Wings, tails and jaws. Names come first, and shape finds them on a creature whose names do not.
#include <algorithm>
#include <cmath>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

/// The topmost bones that pass a test.
Chain tops_where(const Survey& survey, const auto& passes) {
    Chain tops;
    for (BoneIndex bone = 0; bone < survey.skeleton.size();) {
        const bool is_top = survey.facts[bone].is_body && passes(bone);
        if (is_top) tops.push_back(bone);
        bone = is_top ? survey.skeleton.subtree_end(bone) : bone + 1;
    }
    return tops;
}

/// How far `bone` and those below it go along `direction`.
double furthest(const Survey& survey, BoneIndex bone, const Vec3& direction) {
    double most = survey.at(bone).dot(direction);
    for (BoneIndex below = bone; below < survey.skeleton.subtree_end(bone); ++below) {
        if (survey.skeleton.is_posable(below)) most = std::max(most, survey.at(below).dot(direction));
    }
    return most;
}

/// A bone that is called an end still bends the line if it has a child.
bool goes_on_line(const Survey& survey, BoneIndex bone) {
    return survey.leads_to_body(bone) || (survey.name(bone).is_tip && survey.skeleton[bone].is_joint &&
                                          !survey.skeleton.children(bone).empty());
}

/// The line from `top` that goes furthest along `direction`, and into no feather.
Chain line_toward(const Survey& survey, BoneIndex top, const Vec3& direction) {
    Chain line{top};
    for (;;) {
        Chain next;
        for (const BoneIndex child : survey.skeleton.children(line.back())) {
            if (goes_on_line(survey, child) && !survey.is_called(child, {"feather", "feathers"}))
                next.push_back(child);
        }
        if (next.empty()) return line;
        line.push_back(
            std::ranges::max(next, {}, [&](BoneIndex bone) { return furthest(survey, bone, direction); }));
    }
}

Appendage appendage_of(const Body& body, Chain bones, Side side) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex last = bones.back();
    const BoneIndex before = skeleton.parent(last) == kNoBone ? last : skeleton.parent(last);
    const Vec3 straight_on = 2 * skeleton.rest_position(last) - skeleton.rest_position(before);
    return {side, std::move(bones), body.tip(last).value_or(straight_on)};
}

bool carries_body(const Survey& survey, const Body& body, BoneIndex bone) {
    const auto carried = [&](const Leg& leg) { return survey.skeleton.carries(bone, leg.upper); };
    return std::ranges::any_of(body.legs, carried) || survey.skeleton.carries(bone, body.bone(Part::Head));
}

bool is_on_head(const Body& body, BoneIndex bone) {
    return body.bone(Part::Head) != kNoBone && body.skeleton().carries(body.bone(Part::Head), bone);
}

Chain named_tails(const Survey& survey, const Body& body) {
    return tops_where(survey, [&](BoneIndex bone) {
        // A snake may hang from its head.
        return survey.is_called(bone, {"tail", "tails"}) && !body.roles[bone] &&
               !carries_body(survey, body, bone) &&
               !survey.is_called(bone, {"pony", "pig", "twin", "hair", "coat", "shirt", "skirt", "ribbon"}) &&
               (body.legs.empty() || !is_on_head(body, bone));
    });
}

/// The branch on the middle line that goes furthest behind the hips.
Chain shaped_tails(const Survey& survey, const Body& body) {
    const BoneIndex hips = body.bone(Part::Hips);
    if (hips == kNoBone || body.legs.empty()) return {};
    const Vec3 back = -body.space.forward;
    const double rump = std::max(survey.at(hips).dot(back), survey.at(body.legs.back().upper).dot(back));
    const Chain branches =
        tops_where(survey, [&](BoneIndex bone) { return !carries_body(survey, body, bone); });
    BoneIndex best = kNoBone;
    double longest = 0.06 * survey.size;
    for (const BoneIndex branch : branches) {
        const double aside = std::abs((survey.at(branch) - survey.at(hips)).dot(body.space.right()));
        const double behind = furthest(survey, branch, back) - rump;
        if (aside > 0.01 * survey.size || behind <= longest || is_on_head(body, branch) ||
            body.twin(branch) != branch)
            continue;
        best = branch;
        longest = behind;
    }
    return best == kNoBone ? Chain{} : Chain{best};
}

BoneIndex named_jaw(const Survey& survey, const Body& body) {
    const BoneIndex head = body.bone(Part::Head);
    BoneIndex best = kNoBone;
    int best_rank = 0;
    for (BoneIndex bone = head + 1; bone < survey.skeleton.subtree_end(head); ++bone) {
        if (!survey.facts[bone].is_body || survey.name(bone).side != Side::Centre) continue;
        // A person's chin and mouth are only flesh.
        const bool is_jaw = survey.is_called(bone, {"jaw", "lowerjaw", "mandible"});
        if (!is_jaw && !(body.is_creature() && survey.is_called(bone, {"chin", "mouth", "beak"}))) continue;
        if (survey.is_called(bone, {"upper", "up"})) continue;
        const int rank = 1 + 4 * is_jaw + 2 * survey.is_called(bone, {"lower", "low"}) +
                         (survey.name(bone).strange_words == 0);
        if (rank <= best_rank) continue;
        best = bone;
        best_rank = rank;
    }
    return best;
}

Eigen::AlignedBox3d skin_box(const Body& body, BoneIndex bone) {
    Eigen::AlignedBox3d box;
    for (const Vec3& vertex : body.model.carried_vertices(bone)) box.extend(body.space.to_character(vertex));
    return box;
}

/// A bone on the head's middle line whose skin lies under its parent's, as far as the snout.
BoneIndex shaped_jaw(const Survey& survey, const Body& body) {
    const BoneIndex head = body.bone(Part::Head);
    for (BoneIndex bone = head + 1; bone < survey.skeleton.subtree_end(head); ++bone) {
        if (!survey.facts[bone].is_body || survey.name(bone).is_facial || body.twin(bone) != bone) continue;
        const Eigen::AlignedBox3d own = skin_box(body, bone);
        const Eigen::AlignedBox3d over = skin_box(body, survey.skeleton.parent(bone));
        if (own.isEmpty() || over.isEmpty() || survey.at(bone).dot(body.space.forward) > own.center().y())
            continue;
        if (own.center().z() < over.center().z() &&
            own.max().z() < over.max().z() - 0.25 * over.sizes().z() &&
            std::abs(own.max().y() - over.max().y()) < 0.4 * own.sizes().y())
            return bone;
    }
    return kNoBone;
}

bool is_upright(const Survey& survey, const Limb& arm, const Limb& leg) {
    const Vec3 trunk = survey.at(arm.upper) - survey.at(leg.upper);
    return trunk.y() > 0.7 * horizontal(trunk).norm();
}

/// Whether a branch spreads further to the side than any ear, horn or rib.
bool spreads(const Survey& survey, const Limbs& limbs, BoneIndex branch, const Vec3& right) {
    const double out = std::max(furthest(survey, branch, right) - survey.at(branch).dot(right),
                                furthest(survey, branch, -right) + survey.at(branch).dot(right));
    return out > 0.22 * survey.size && out > survey.facts[limbs.legs[0].upper].reach;
}

}  // namespace

void find_wings(const Survey& survey, const Vec3& forward, Limbs& limbs) {
    const Vec3 right = forward.cross(Vec3::UnitY());
    const auto is_wing = [&](BoneIndex bone) {
        return survey.name(bone).side != Side::Centre && !survey.facts[bone].is_stated &&
               survey.is_called(bone, {"wing", "wings"}) && !survey.is_called(bone, {"feather", "feathers"});
    };
    const Chain tops = tops_where(survey, is_wing);
    for (const BoneIndex top : tops) {
        // A short bone beside a wing only holds its membrane.
        const auto dwarfs = [&](BoneIndex other) {
            return survey.facts[other].reach > 2 * survey.facts[top].reach;
        };
        if (std::ranges::none_of(tops, dwarfs))
            limbs.wings.push_back({.side = survey.name(top).side, .upper = top});
    }
    if (!limbs.wings.empty() || limbs.legs.empty()) return;
    if (!limbs.arms.empty()) {
        const Limb& arm = limbs.arms[0];
        if (!survey.facts[arm.upper].is_stated && !is_upright(survey, arm, limbs.legs[0]) &&
            spreads(survey, limbs, arm.upper, right) && !has_fingers(survey, arm.upper))
            std::swap(limbs.wings, limbs.arms);
        return;
    }
    for (const BranchPair& pair : branch_pairs(survey, limbs)) {
        if (!spreads(survey, limbs, pair.a, right)) continue;
        const bool a_is_right = furthest(survey, pair.a, right) > furthest(survey, pair.b, right);
        limbs.wings.push_back({.side = Side::Left, .upper = a_is_right ? pair.b : pair.a});
        limbs.wings.push_back({.side = Side::Right, .upper = a_is_right ? pair.a : pair.b});
    }
}

void add_appendages(const Survey& survey, const Limbs& limbs, const RigOverrides& overrides, Body& body) {
    const auto stated = [&](const BoneRun& run) {
        return appendage_of(body, survey.line_between(body.bone_of(run.first), body.bone_of(run.last)),
                            run.side);
    };
    for (const BoneRun& run : overrides.wings.value_or(std::vector<BoneRun>()))
        body.wings.push_back(stated(run));
    for (const Limb& wing : overrides.wings ? std::vector<Limb>() : limbs.wings) {
        const Vec3 outward = (wing.side == Side::Left ? -1 : 1) * body.space.right();
        body.wings.push_back(appendage_of(body, line_toward(survey, wing.upper, outward), wing.side));
    }
    std::ranges::stable_sort(body.wings, {}, &Appendage::side);

    for (const BoneRun& run : overrides.tails.value_or(std::vector<BoneRun>()))
        body.tails.push_back(stated(run));
    Chain tails = overrides.tails ? Chain() : named_tails(survey, body);
    if (tails.empty() && !overrides.tails && body.usual_neutral() == NeutralKind::Rest)
        tails = shaped_tails(survey, body);
    for (const BoneIndex top : tails)
        body.tails.push_back(appendage_of(body, line_toward(survey, top, -body.space.forward), Side::Centre));

    if (overrides.jaw) body.jaw = body.bone_of(*overrides.jaw);
    if (overrides.jaw || body.bone(Part::Head) == kNoBone) return;
    body.jaw = named_jaw(survey, body);
    if (body.jaw == kNoBone && body.is_creature()) body.jaw = shaped_jaw(survey, body);
}

}  // namespace animspec::anatomy
