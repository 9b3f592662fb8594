#include <algorithm>

#include "body/anatomy/limbs.hpp"

namespace animspec::anatomy {
namespace {

constexpr double kSnapAngle = radians(5);

Vec3 snapped_to_axis(const Vec3& forward) {
    for (const Vec3& axis : {Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(1, 0, 0), Vec3(-1, 0, 0)}) {
        if (angle_between(forward, axis) <= kSnapAngle + 1e-9) return axis;
    }
    return forward;
}

/// From the mean of the right limbs to the mean of the left ones.
Vec3 span_of(const Survey& survey, const std::vector<Limb>& limbs, bool at_far_end) {
    Vec3 sums[2] = {Vec3::Zero(), Vec3::Zero()};
    int counts[2] = {0, 0};
    for (const Limb& limb : limbs) {
        if (limb.side == Side::Centre) continue;
        const int side = limb.side == Side::Left ? 0 : 1;
        sums[side] += survey.at(at_far_end ? limb.last() : limb.upper);
        ++counts[side];
    }
    if (counts[0] == 0 || counts[0] != counts[1]) return Vec3::Zero();
    return horizontal(sums[0] - sums[1]) / counts[0];
}

}  // namespace

Vec3 leftward(const Survey& survey, const Limbs& limbs) {
    // Where limbs start says the most, since a posed rest moves their far ends.
    for (const bool at_far_end : {false, true}) {
        Vec3 span = span_of(survey, limbs.arms, at_far_end) + span_of(survey, limbs.legs, at_far_end);
        if (span.norm() > 1e-3 * survey.size) return span;
    }
    return Vec3::Zero();
}

Vec3 legs_pointing(const Survey& survey, const std::vector<Limb>& legs) {
    Vec3 toes = Vec3::Zero();
    Vec3 knees = Vec3::Zero();
    for (const Limb& leg : legs) {
        if (leg.end == kNoBone) continue;
        const Bone& foot = survey.skeleton[leg.end];
        const Chain& children = survey.skeleton.children(leg.end);
        if (leg.toe != kNoBone || !children.empty()) {
            toes += survey.at(leg.toe != kNoBone ? leg.toe : children.back()) - survey.at(leg.end);
        } else if (foot.tail) {
            toes += survey.skeleton.rest_world()[leg.end].linear * *foot.tail;
        }
        if (leg.lower == kNoBone) continue;
        const Vec3 line = direction_or(survey.at(leg.end) - survey.at(leg.upper), Vec3::UnitY());
        knees += across(survey.at(leg.lower) - survey.at(leg.upper), line);
    }
    if (horizontal(toes).norm() > 0.02 * survey.size) return horizontal(toes);
    return horizontal(knees).norm() > 0.005 * survey.size ? horizontal(knees) : Vec3::Zero().eval();
}

Vec3 facing_of(const Survey& survey, const Limbs& limbs, const Vec3& fallback) {
    const Vec3 left = leftward(survey, limbs);
    if (!(left.norm() > 0) || !left.allFinite()) return fallback;
    Vec3 forward = left.cross(Vec3::UnitY()).normalized();
    // A rig may build one side by mirroring the other, so one mirrored limb proves nothing.
    const auto& pairs = limbs.legs.empty() ? limbs.arms : limbs.legs;
    const auto mirrored = [&](const Limb& limb) {
        return survey.skeleton.rest_world()[limb.upper].is_mirrored();
    };
    if (std::all_of(pairs.begin(), pairs.end(), mirrored)) {
        // A mirror swaps the sides and leaves the front where it was.
        if (legs_pointing(survey, limbs.legs).dot(forward) <= 0) forward = -forward;
    }
    // Sides that were named as seen from the front lose to the file's facing and the toes together.
    const bool contradicted = survey.model.declared_forward && fallback.dot(forward) < -0.9;
    if (contradicted && legs_pointing(survey, limbs.legs).dot(fallback) > 0) forward = -forward;
    return snapped_to_axis(forward);
}

}  // namespace animspec::anatomy
