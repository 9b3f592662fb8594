// Limbs from shape alone: branches that come in like pairs. Those that reach the ground are legs.
#include <algorithm>
#include <cmath>

#include "body/anatomy/limbs.hpp"

namespace animspec::anatomy {
namespace {

double highest_on(const Survey& survey, BoneIndex branch) {
    double top = survey.at(branch).y();
    for (const BoneIndex bone : survey.main_line(branch)) top = std::max(top, survey.at(bone).y());
    return top;
}

bool is_named_as_no_leg(const Survey& survey, BoneIndex branch) {
    return std::ranges::any_of(survey.main_line(branch), [&](BoneIndex bone) {
        return survey.is_called(
            bone, {"fin", "fins", "flipper", "pectoral", "wing", "tail", "hair", "skirt", "ear"});
    });
}

bool reaches_ground(const Survey& survey, BoneIndex branch) {
    const double top = highest_on(survey, branch);
    const double bottom = survey.at(survey.facts[branch].far_end).y();
    // A line of two bones ends at the knee.
    const double clearance = survey.main_line(branch).size() == 2 ? 0.7 : 0.3;
    return top - bottom > 0.15 * survey.facts[branch].reach &&
           bottom - survey.lowest < clearance * (top - survey.lowest) && !is_named_as_no_leg(survey, branch);
}

void add_pair(std::vector<Limb>& limbs, Limb (*divide)(const Survey&, Chain), const Survey& survey,
              const BranchPair& pair) {
    for (const BoneIndex branch : {pair.a, pair.b}) limbs.push_back(divide(survey, survey.main_line(branch)));
}

/// A much shorter branch is a strap or a skirt, unless it is a short leg under a long arm.
bool rivals(const Survey& survey, BoneIndex branch, BoneIndex longest) {
    const double height = (survey.at(branch).y() - survey.lowest) / (survey.at(longest).y() - survey.lowest);
    return survey.facts[branch].reach > 0.5 * survey.facts[longest].reach || (height > 0.3 && height < 0.75);
}

/// The lowest pair that reaches the ground, and any others that stand beside it rather than above it.
std::vector<Limb> take_legs(const Survey& survey, std::vector<BranchPair>& pairs) {
    std::vector<BranchPair> standing;
    for (const BranchPair& pair : pairs) {
        if (reaches_ground(survey, pair.a) && (standing.empty() || rivals(survey, pair.a, standing[0].a)))
            standing.push_back(pair);
    }
    std::stable_sort(standing.begin(), standing.end(),
                     [&](const auto& x, const auto& y) { return survey.at(x.a).y() < survey.at(y.a).y(); });
    std::vector<Limb> legs;
    for (const BranchPair& pair : standing) {
        const Vec3 apart =
            survey.at(pair.a) + survey.at(pair.b) - survey.at(standing[0].a) - survey.at(standing[0].b);
        const bool above =
            apart.y() > std::max(0.7 * horizontal(apart).norm(), 0.2 * survey.facts[pair.a].reach);
        if (above || (!legs.empty() && apart.norm() < 0.02 * survey.size && standing.size() == 2)) continue;
        add_pair(legs, leg_along, survey, pair);
        std::erase_if(pairs, [&](const BranchPair& other) { return other.a == pair.a; });
    }
    return legs;
}

/// The legs that hang from one holder, as a spider's may. Toes are too short to count.
void add_legs_in(const Survey& survey, BoneIndex branch, Chain& legs) {
    for (const BoneIndex bone : survey.main_line(branch)) {
        Chain long_ones;
        for (const BoneIndex child : survey.skeleton.children(bone)) {
            if (survey.facts[child].reach > 0.5 * survey.facts[branch].reach) long_ones.push_back(child);
        }
        if (long_ones.size() < 2) continue;
        for (const BoneIndex child : long_ones) add_legs_in(survey, child, legs);
        return;
    }
    legs.push_back(branch);
}

std::vector<BranchPair> pairs_in(const Survey& survey, const BranchPair& holders) {
    const auto foot = [&](BoneIndex branch) { return survey.at(survey.facts[branch].far_end); };
    const Vec3 sideways = direction_or(foot(holders.a) - foot(holders.b), Vec3::UnitX());
    Chain ones;
    Chain others;
    add_legs_in(survey, holders.a, ones);
    add_legs_in(survey, holders.b, others);
    std::vector<BranchPair> pairs;
    for (std::size_t i = 0; i < ones.size() && !others.empty(); ++i) {
        const auto partner = std::ranges::min_element(others, {}, [&](BoneIndex other) {
            return across(foot(other) - foot(ones[i]), sideways).norm();
        });
        pairs.push_back({ones[i], *partner});
        others.erase(partner);
    }
    return pairs;
}

/// Whether a branch is a leg like one that is known, and stands in a place of its own.
bool stands_beside(const Survey& survey, BoneIndex branch, const std::vector<Limb>& legs) {
    const BoneIndex known = legs[0].upper;
    const double reach = survey.facts[branch].reach;
    const double bottom = survey.lowest_below(branch);
    const auto crowds = [&](const Limb& leg) {
        return survey.skeleton.carries(branch, leg.upper) || survey.skeleton.carries(leg.upper, branch) ||
               (survey.leads_to_body(leg.upper) && horizontal(survey.at(survey.facts[leg.upper].far_end) -
                                                              survey.at(survey.facts[branch].far_end))
                                                           .norm() < 0.2 * reach);
    };
    const Vec3 trunk = survey.at(branch) - survey.at(known);
    return reach > 0.5 * survey.facts[known].reach &&
           trunk.y() < std::max(0.7 * horizontal(trunk).norm(), 0.2 * reach) &&
           bottom - survey.lowest_below(known) < 0.15 * (highest_on(survey, branch) - bottom) &&
           std::ranges::none_of(legs, crowds) && !is_named_as_no_leg(survey, branch);
}

void add_other_legs(const Survey& survey, std::vector<Limb>& legs) {
    for (const BranchPair& holders : branch_pairs(survey, {})) {
        for (const BranchPair& pair : pairs_in(survey, holders)) {
            if (stands_beside(survey, pair.a, legs) && stands_beside(survey, pair.b, legs))
                add_pair(legs, leg_along, survey, pair);
        }
    }
}

/// A fish's lowest bones are its fins, but no animal goes on one pair of legs so short for its body.
bool could_carry_body(const Survey& survey, const std::vector<Limb>& legs) {
    if (legs.size() != 2) return true;
    const Vec3 along =
        direction_or(horizontal(survey.at(legs[0].last()) - survey.at(legs[1].last())), Vec3::UnitX())
            .cross(Vec3::UnitY());
    Eigen::AlignedBox1d extent;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        if (survey.facts[bone].is_body) extent.extend(Eigen::Vector<double, 1>(survey.at(bone).dot(along)));
    }
    return highest_on(survey, legs[0].upper) - survey.lowest_below(legs[0].upper) > 0.13 * extent.sizes()[0];
}

/// Wings, ears and hair come in pairs too, but their names or their places give them away.
bool could_be_arms(const Survey& survey, const BranchPair& pair, const std::vector<Limb>& legs) {
    const Chain line = survey.main_line(pair.a);
    const Vec3 rise =
        survey.at(pair.a) + survey.at(pair.b) - survey.at(legs[0].upper) - survey.at(legs[1].upper);
    const double leg_length = survey.facts[legs[0].upper].reach;
    for (const std::string_view other : {"wing", "hair", "cape", "tail"}) {
        if (survey.name(pair.a).stem.find(other) != std::string::npos) return false;
    }
    return line.size() >= 2 && rise.y() > horizontal(rise).norm() &&
           survey.facts[pair.a].reach > 0.3 * leg_length;
}

/// Toward the head of a creature that stands on several pairs: the highest bone over the trunk is at that
/// end. Wings rise higher, but out to the sides.
Vec3 toward_head(const Survey& survey, const std::vector<Limb>& legs) {
    Vec3 middle = Vec3::Zero();
    for (const Limb& leg : legs) middle += survey.at(leg.upper) / static_cast<double>(legs.size());
    const Vec3 span = horizontal(survey.at(legs[0].upper) - survey.at(legs[1].upper));
    BoneIndex head = legs[0].upper;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        if (survey.part(bone) == Word::Head) return horizontal(survey.at(bone) - middle);
        if (std::abs((survey.at(bone) - middle).dot(span)) > 0.5 * span.squaredNorm()) continue;
        if (survey.facts[bone].is_body && survey.at(bone).y() > survey.at(head).y()) head = bone;
    }
    // A spider's head is no higher than the rest of it, so it is taken to face as glTF's characters do.
    if (survey.at(head).y() - middle.y() < 0.05 * survey.facts[legs[0].upper].reach &&
        std::abs(span.x()) > std::abs(span.z()))
        return Vec3::UnitZ();
    return horizontal(survey.at(head) - middle);
}

/// Limbs were added two by two, with no side yet.
void choose_sides(const Survey& survey, const std::optional<Vec3>& forward, Limbs& limbs) {
    const Vec3 known_left = leftward(survey, limbs);
    const Vec3 pointing =
        limbs.legs.size() > 2 ? toward_head(survey, limbs.legs) : legs_pointing(survey, limbs.legs);
    const Vec3 up = Vec3::UnitY();
    for (auto* list : {&limbs.arms, &limbs.legs}) {
        for (std::size_t i = 0; i + 1 < list->size(); ++i) {
            if ((*list)[i].side != Side::Centre) continue;
            Limb& a = (*list)[i];
            Limb& b = (*list)[i + 1];
            const Vec3 apart = horizontal(survey.at(a.upper) - survey.at(b.upper) + survey.at(a.last()) -
                                          survey.at(b.last()));
            const Side named = survey.name(a.upper).side;
            const Vec3 by_name = named == Side::Left ? apart : Vec3(-apart);
            const bool names_tell = named != Side::Centre && survey.name(b.upper).side == opposite(named);
            for (const Vec3& left :
                 {names_tell ? by_name : known_left, Vec3(up.cross(forward.value_or(pointing))),
                  Vec3(Vec3::UnitX()), Vec3(-Vec3::UnitZ())}) {
                if (std::abs(left.dot(apart)) <= 0.1 * left.norm() * apart.norm()) continue;
                a.side = left.dot(apart) > 0 ? Side::Left : Side::Right;
                break;
            }
            if (a.side == Side::Centre) a.side = Side::Left;
            b.side = opposite(a.side);
        }
    }
}

}  // namespace

void add_limbs_by_shape(const Survey& survey, const std::optional<Vec3>& forward, Limbs& limbs) {
    if (!limbs.legs.empty() && !limbs.arms.empty() && limbs.legs.size() <= 2) return;
    std::vector<BranchPair> pairs = branch_pairs(survey, limbs);
    const bool has_named_legs = !limbs.legs.empty();
    if (!has_named_legs) limbs.legs = take_legs(survey, pairs);
    if (limbs.legs.size() > 2 || (limbs.legs.size() == 2 && limbs.arms.empty()))
        add_other_legs(survey, limbs.legs);
    if (!has_named_legs && !could_carry_body(survey, limbs.legs)) limbs.legs.clear();
    if (limbs.arms.empty() && limbs.legs.size() == 2) {
        std::erase_if(pairs,
                      [&](const BranchPair& pair) { return !could_be_arms(survey, pair, limbs.legs); });
        const auto fingered = std::find_if(
            pairs.begin(), pairs.end(), [&](const BranchPair& pair) { return has_fingers(survey, pair.a); });
        if (!pairs.empty())
            add_pair(limbs.arms, arm_along, survey, fingered != pairs.end() ? *fingered : pairs[0]);
    }
    choose_sides(survey, forward, limbs);
}

bool is_foreleg(const Survey& survey, const Limb& limb, const Limb& hind_leg) {
    const Vec3 trunk = survey.at(limb.upper) - survey.at(hind_leg.upper);
    const double top = survey.at(limb.upper).y();
    const double bottom = survey.at(survey.facts[limb.upper].far_end).y();
    const double ground = survey.at(survey.facts[hind_leg.upper].far_end).y();
    return trunk.y() < 0.7 * horizontal(trunk).norm() &&
           top - bottom > 0.5 * survey.facts[limb.upper].reach && bottom - ground < 0.35 * (top - ground);
}

}  // namespace animspec::anatomy
