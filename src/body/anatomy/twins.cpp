// Pairs bones across the body: by role, then by name, then by mirrored position.
#include <cmath>
#include <numeric>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

constexpr std::size_t kMostSiblingsCompared = 64;

void pair_bones(Chain& twins, BoneIndex a, BoneIndex b) {
    if (a == kNoBone || b == kNoBone || twins[a] != a || twins[b] != b) return;
    twins[a] = b;
    twins[b] = a;
}

void pair_by_role(const Body& body, Chain& twins) {
    for (const auto& [role, bone] : body.bones_by_role)
        pair_bones(twins, bone, body.bone(role.part, opposite(role.side)));
    for (std::size_t i = 0; i + 1 < body.legs.size(); ++i) {
        const Leg& left = body.legs[i];
        const Leg& right = body.legs[i + 1];
        if (left.side != Side::Left || right.side != Side::Right) continue;
        for (const auto bone :
             std::initializer_list<BoneIndex Leg::*>{&Leg::upper, &Leg::lower, &Leg::end, &Leg::toe})
            pair_bones(twins, left.*bone, right.*bone);
    }
}

void pair_by_name(const Survey& survey, Chain& twins) {
    std::map<std::pair<std::string_view, bool>, std::pair<Chain, Chain>> sides_by_stem;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        const BoneName& name = survey.name(bone);
        if (name.side == Side::Centre || twins[bone] != bone) continue;
        auto& sides = sides_by_stem[{name.stem, survey.skeleton[bone].is_joint}];
        (name.side == Side::Left ? sides.first : sides.second).push_back(bone);
    }
    for (const auto& entry : sides_by_stem) {
        const auto& [lefts, rights] = entry.second;
        if (lefts.size() != rights.size()) continue;
        for (std::size_t i = 0; i < lefts.size(); ++i) pair_bones(twins, lefts[i], rights[i]);
    }
}

void pair_by_position(const Survey& survey, const Body& body, Chain& twins) {
    const Skeleton& skeleton = survey.skeleton;
    const Vec3 right = body.space.right();
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton.parent(bone);
        if (twins[bone] != bone || parent == kNoBone || skeleton[bone].has_mesh) continue;
        const Chain& others = skeleton.children(twins[parent]);
        if (others.size() > kMostSiblingsCompared) continue;
        // Far ends count too, since two limbs may start from one point.
        const auto offset = [&](BoneIndex of) {
            const BoneIndex end = survey.leads_to_body(of) ? survey.facts[of].far_end : of;
            return Vec3(survey.at(of) + survey.at(end) - 2 * survey.at(skeleton.parent(of)));
        };
        const Vec3 mirrored = reflected(offset(bone), right);
        BoneIndex best = kNoBone;
        double nearest = 0.1 * mirrored.norm();
        if (twins[parent] == parent)
            nearest = std::min(nearest, 0.5 * std::abs(mirrored.dot(right)) - 1e-4 * survey.size);
        for (const BoneIndex other : others) {
            const double gap = (offset(other) - mirrored).norm();
            if (other == bone || twins[other] != other || skeleton[other].has_mesh || gap > nearest) continue;
            best = other;
            nearest = gap;
        }
        pair_bones(twins, bone, best);
    }
}

}  // namespace

std::vector<BoneIndex> find_twins(const Survey& survey, const Body& body) {
    Chain twins(survey.skeleton.size());
    std::iota(twins.begin(), twins.end(), 0);
    pair_by_role(body, twins);
    pair_by_name(survey, twins);
    pair_by_position(survey, body, twins);
    return twins;
}

}  // namespace animspec::anatomy
