// Limbs from shape alone: branches that come in like pairs. Those that reach the ground are legs.
#include <algorithm>
#include <cmath>

#include "body/anatomy/limbs.hpp"

namespace animspec::anatomy {
namespace {

constexpr std::size_t kMostBranchesCompared = 16;
constexpr double kWorstMismatch = 0.35;

struct BranchPair {
    BoneIndex a = kNoBone;
    BoneIndex b = kNoBone;
    double mismatch = 0;
};

double branch_mismatch(const Survey& survey, BoneIndex a, BoneIndex b) {
    const BoneFacts& first = survey.facts[a];
    const BoneFacts& second = survey.facts[b];
    const double length = std::max(first.reach, second.reach);
    const Vec3 ends_apart = survey.at(first.far_end) - survey.at(second.far_end);
    if (horizontal(ends_apart).norm() < 0.02 * length) return kWorstMismatch;
    const double unlike = 2 * std::abs(first.reach - second.reach) +
                          std::abs(survey.at(a).y() - survey.at(b).y()) + 0.3 * std::abs(ends_apart.y());
    // Among a spider's many like legs, partners are most often across X.
    return (unlike + 0.01 * std::abs(ends_apart.z())) / length;
}

std::vector<BranchPair> pairs_below(const Survey& survey, BoneIndex parent) {
    Chain branches;
    for (const BoneIndex child : survey.skeleton.children(parent)) {
        if (survey.facts[child].reach > 0.08 * survey.size && survey.facts[child].is_body)
            branches.push_back(child);
    }
    std::stable_sort(branches.begin(), branches.end(),
                     [&](BoneIndex a, BoneIndex b) { return survey.facts[a].reach > survey.facts[b].reach; });
    if (branches.size() > kMostBranchesCompared) branches.resize(kMostBranchesCompared);
    std::vector<BranchPair> options;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double mismatch = branch_mismatch(survey, branches[j], branches[i]);
            if (mismatch < kWorstMismatch) options.push_back({branches[j], branches[i], mismatch});
        }
    }
    std::stable_sort(options.begin(), options.end(),
                     [](const auto& x, const auto& y) { return x.mismatch < y.mismatch; });
    std::vector<BranchPair> pairs;
    for (const BranchPair& option : options) {
        const auto overlaps = [&](const BranchPair& pair) {
            return pair.a == option.a || pair.a == option.b || pair.b == option.a || pair.b == option.b;
        };
        if (std::none_of(pairs.begin(), pairs.end(), overlaps)) pairs.push_back(option);
    }
    return pairs;
}

/// Longest first. Nothing inside a known limb or another pair counts, so fingers do not.
std::vector<BranchPair> branch_pairs(const Survey& survey, const Limbs& known) {
    std::vector<char> taken(survey.skeleton.size(), 0);
    Chain known_tops;
    for (const auto* limbs : {&known.arms, &known.legs}) {
        for (const Limb& limb : *limbs) known_tops.push_back(limb.upper);
    }
    for (const BoneIndex top : known_tops) taken[top] = 1;
    const auto holds_known = [&](BoneIndex branch) {
        return std::any_of(known_tops.begin(), known_tops.end(),
                           [&](BoneIndex top) { return survey.skeleton.carries(branch, top); });
    };
    std::vector<BranchPair> pairs;
    for (BoneIndex bone = 0; bone < survey.skeleton.size();) {
        if (taken[bone] != 0) {
            bone = survey.skeleton.subtree_end(bone);
            continue;
        }
        for (const BranchPair& pair : pairs_below(survey, bone++)) {
            if (holds_known(pair.a) || holds_known(pair.b)) continue;
            taken[pair.a] = taken[pair.b] = 1;
            pairs.push_back(pair);
        }
    }
    std::stable_sort(pairs.begin(), pairs.end(), [&](const auto& x, const auto& y) {
        return survey.facts[x.a].reach > survey.facts[y.a].reach;
    });
    if (pairs.size() > kMostBranchesCompared) pairs.resize(kMostBranchesCompared);
    return pairs;
}

bool reaches_ground(const Survey& survey, BoneIndex branch) {
    const double top = survey.at(branch).y();
    const double bottom = survey.at(survey.facts[branch].far_end).y();
    // A line of two bones ends at the knee.
    const double clearance = survey.main_line(branch).size() == 2 ? 0.7 : 0.3;
    return top - bottom > 0.15 * survey.facts[branch].reach &&
           bottom - survey.lowest < clearance * (top - survey.lowest);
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

/// Whether a branch ends in three or more jointed digits, as no braid or ribbon does.
bool has_fingers(const Survey& survey, BoneIndex branch) {
    const Chain line = survey.main_line(branch);
    const auto is_digit = [&](BoneIndex bone) { return survey.facts[bone].main_child != kNoBone; };
    const auto is_hand = [&](BoneIndex bone) {
        const Chain& children = survey.skeleton.children(bone);
        return std::count_if(children.begin(), children.end(), is_digit) >= 3;
    };
    return line.size() > 2 && std::any_of(line.begin() + 2, line.end(), is_hand);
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
    return horizontal(survey.at(head) - middle);
}

/// Limbs were added two by two, with no side yet.
void choose_sides(const Survey& survey, const std::optional<Vec3>& forward, Limbs& limbs) {
    const Vec3 known_left = leftward(survey, limbs);
    const Vec3 pointing =
        limbs.legs.size() > 2 ? toward_head(survey, limbs.legs) : legs_pointing(survey, limbs.legs);
    const Vec3 up = Vec3::UnitY();
    for (auto* list : {&limbs.arms, &limbs.legs}) {
        for (std::size_t i = 0; i + 1 < list->size() && (*list)[i].side == Side::Centre; i += 2) {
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
    if (!limbs.legs.empty() && (!limbs.arms.empty() || limbs.legs.size() != 2)) return;
    std::vector<BranchPair> pairs = branch_pairs(survey, limbs);
    if (limbs.legs.empty()) limbs.legs = take_legs(survey, pairs);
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
