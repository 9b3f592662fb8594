// Which bones of an unnamed line are the elbow and wrist, or the knee and ankle.
#include <algorithm>
#include <cmath>

#include "body/anatomy/limbs.hpp"

namespace animspec::anatomy {
namespace {

/// The joint nearest to halfway between the first and `end`, which steps over twist bones.
BoneIndex middle_joint(const Survey& survey, const Chain& line, std::size_t end) {
    const auto imbalance = [&](BoneIndex bone) {
        return std::abs(survey.distance(line[0], bone) - survey.distance(bone, line[end]));
    };
    return *std::min_element(line.begin() + 1, line.begin() + end,
                             [&](BoneIndex a, BoneIndex b) { return imbalance(a) < imbalance(b); });
}

Limb limb_ending_at(const Survey& survey, const Chain& line, std::size_t end) {
    Limb limb;
    limb.upper = line[0];
    if (line.size() == 2) limb.lower = line[1];
    if (line.size() <= 2) return limb;
    end = std::clamp<std::size_t>(end, 2, line.size() - 1);
    limb.lower = middle_joint(survey, line, end);
    limb.end = line[end];
    if (end + 1 < line.size()) limb.toe = line[end + 1];
    return limb;
}

std::size_t wrist_index(const Survey& survey, const Chain& line) {
    for (std::size_t index = 2; index < line.size(); ++index) {
        const auto& children = survey.skeleton.children(line[index]);
        const auto is_finger_like = [&](BoneIndex child) {
            return survey.facts[child].main_child != kNoBone;
        };
        if (std::count_if(children.begin(), children.end(), is_finger_like) >= 2) return index;
    }
    if (line.size() < 5) return 2;
    // Four like lengths are an upper arm and a forearm that twist bones cut in half.
    const auto length = [&](int index) { return survey.distance(line[index], line[index + 1]); };
    const auto [shortest, longest] = std::minmax({length(0), length(1), length(2), length(3)});
    return shortest > 0.6 * longest ? 4 : 2;
}

bool starts_with_collarbone(const Survey& survey, const Chain& line) {
    if (line.size() < 4) return false;
    const std::size_t wrist = wrist_index(survey, line);
    const BoneIndex chest = survey.skeleton.parent(line[0]);
    const double first = survey.distance(line[0], line[1]);
    const bool near_spine =
        chest != kNoBone && horizontal(survey.at(line[0]) - survey.at(chest)).norm() < 0.55 * first;
    return wrist == 3 || near_spine || first < 0.8 * survey.distance(line[1], line[2]);
}

}  // namespace

Limb arm_along(const Survey& survey, Chain line) {
    const BoneIndex girdle = starts_with_collarbone(survey, line) ? line[0] : kNoBone;
    if (girdle != kNoBone) line.erase(line.begin());
    Limb arm = limb_ending_at(survey, line, wrist_index(survey, line));
    arm.girdle = girdle;
    return arm;
}

Limb leg_along(const Survey& survey, Chain line) {
    if (line.size() > 3) {
        const Vec3 first = survey.at(line[1]) - survey.at(line[0]);
        const double second = survey.distance(line[1], line[2]);
        const bool sideways = horizontal(first).norm() > std::abs(first.y()) && first.norm() < 0.8 * second;
        if (sideways || first.norm() < 0.45 * second) line.erase(line.begin());
    }
    const double bottom = survey.at(line.back()).y();
    const double ankle_height = bottom + 0.26 * (survey.at(line[0]).y() - bottom);
    const auto ankle = std::find_if(line.begin(), line.end(),
                                    [&](BoneIndex bone) { return survey.at(bone).y() <= ankle_height; });
    return limb_ending_at(survey, line, ankle - line.begin());
}

}  // namespace animspec::anatomy
