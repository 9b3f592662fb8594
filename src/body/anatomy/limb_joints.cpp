// Which bones of an unnamed line are the elbow and wrist, or the knee and ankle.
#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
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

/// The first bone of each segment above `foot`. Straight joints that come several to a leg only spread a
/// twist, and a lone one is a knee.
Chain segment_tops(const Survey& survey, const Chain& line, std::size_t foot, BoneIndex knee) {
    Chain tops{line[0]};
    Chain straight;
    for (std::size_t i = 1; i < foot; ++i) {
        if (line[i] != knee && !survey.facts[line[i]].is_body) continue;
        tops.push_back(line[i]);
        if (line[i] != knee && i + 1 < line.size() &&
            angle_between(survey.at(line[i]) - survey.at(line[i - 1]),
                          survey.at(line[i + 1]) - survey.at(line[i])) < radians(1))
            straight.push_back(line[i]);
    }
    if (straight.size() > 1) std::erase_if(tops, [&](BoneIndex bone) { return contains(straight, bone); });
    return tops;
}

/// The first joint that is near the ground, or else the size of the line.
std::size_t foot_index(const Survey& survey, const Chain& line) {
    const double ground = std::min(survey.lowest_below(line[0]), survey.lowest);
    double top = ground;
    for (const BoneIndex bone : line) top = std::max(top, survey.at(bone).y());
    std::size_t index = std::min<std::size_t>(2, line.size());
    while (index < line.size() && survey.at(line[index]).y() - ground > 0.3 * (top - ground)) ++index;
    return index;
}

/// An animal's leg has three segments at most. Any above them, and a stub that only leads out to it, are its
/// girdle.
bool starts_with_girdle(const Survey& survey, const Vec3& forward, const Chain& tops, const Vec3& ankle) {
    if (tops.size() != 3) return tops.size() > 3;
    if (survey.part(tops[0]) == Word::UpperLeg || survey.part(tops[0]) == Word::UpperArm) return false;
    const Vec3 first = survey.at(tops[1]) - survey.at(tops[0]);
    const Vec3 rest = ankle - survey.at(tops[1]);
    const Vec3 aside = forward.cross(Vec3::UnitY());
    const bool leads_out =
        std::abs(first.dot(aside)) > std::abs(first.y()) && horizontal(rest).norm() < -0.5 * rest.y();
    return first.norm() < (leads_out ? 1 : 0.45) * survey.distance(tops[1], tops[2]);
}

}  // namespace

Limb as_creature_leg(const Survey& survey, const Vec3& forward, Limb leg) {
    if (leg.lower == kNoBone || !survey.skeleton.carries(leg.upper, leg.last())) return leg;
    const bool is_stated = !leg.bones.empty();
    const BoneIndex last = leg.toe != kNoBone ? leg.toe : leg.last();
    const Chain line =
        is_stated
            ? leg.bones
            : survey.line_between(leg.upper, survey.leads_to_body(last) ? survey.facts[last].far_end : last);
    std::size_t foot = foot_index(survey, line);
    const bool is_named_a_foot =
        leg.end != kNoBone && (survey.part(leg.end) == Word::Foot || survey.part(leg.end) == Word::Hand);
    if (is_named_a_foot && (foot == line.size() || line[foot] <= leg.end || survey.facts[leg.end].is_stated))
        foot = std::ranges::find(line, leg.end) - line.begin();
    Chain tops = segment_tops(survey, line, foot, leg.lower);
    if (tops.size() < 2) return leg;
    const Vec3& ankle = survey.at(line[std::min(foot, line.size() - 1)]);
    while (!is_stated && !survey.facts[tops[0]].is_stated && starts_with_girdle(survey, forward, tops, ankle))
        tops.erase(tops.begin());
    leg.upper = tops[0];
    leg.lower = tops[1];
    leg.joints.assign(tops.begin() + 1, tops.end());
    leg.end = foot < line.size() ? line[foot] : kNoBone;
    leg.toe = foot + 1 < line.size() ? line[foot + 1] : kNoBone;
    return leg;
}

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
        // A bird's thigh lies level too, but it starts at the flank and goes forward.
        const BoneIndex parent = survey.skeleton.parent(line[0]);
        const Vec3 flank =
            parent == kNoBone ? Vec3::Zero() : horizontal(survey.at(line[0]) - survey.at(parent));
        const bool leads_out =
            flank.norm() < 0.5 * first.norm() || angle_between(flank, horizontal(first)) < radians(60);
        const bool sideways =
            leads_out && horizontal(first).norm() > std::abs(first.y()) && first.norm() < 0.8 * second;
        if (sideways || first.norm() < 0.45 * second) line.erase(line.begin());
    }
    return limb_of_bones(survey, line);
}

Limb limb_of_bones(const Survey& survey, const Chain& line) {
    const double bottom = survey.at(line.back()).y();
    const double ankle_height = bottom + 0.26 * (survey.at(line[0]).y() - bottom);
    const auto ankle = std::find_if(line.begin(), line.end(),
                                    [&](BoneIndex bone) { return survey.at(bone).y() <= ankle_height; });
    return limb_ending_at(survey, line, ankle - line.begin());
}

}  // namespace animspec::anatomy
