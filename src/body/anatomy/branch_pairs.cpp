// Branches that come in like pairs, as limbs and wings do.
#include <algorithm>
#include <cmath>

#include "body/anatomy/limbs.hpp"

namespace animspec::anatomy {
namespace {

constexpr std::size_t kMostBranchesCompared = 16;
constexpr double kWorstMismatch = 0.35;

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

}  // namespace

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

bool has_fingers(const Survey& survey, BoneIndex branch) {
    const Chain line = survey.main_line(branch);
    const auto is_digit = [&](BoneIndex bone) { return survey.facts[bone].main_child != kNoBone; };
    const auto is_hand = [&](BoneIndex bone) {
        const Chain& children = survey.skeleton.children(bone);
        return std::count_if(children.begin(), children.end(), is_digit) >= 3;
    };
    return line.size() > 2 && std::any_of(line.begin() + 2, line.end(), is_hand);
}

}  // namespace animspec::anatomy
