#include "solve/two_bone.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {
namespace {

/// The law of cosines for a hinge that need not be at right angles to its bones:
/// span² = fixed + swinging · cos(flexion).
struct SpanLaw {
    double fixed;
    double swinging;
};

SpanLaw span_law(const TwoBones& limb) {
    const double along_hinge = (limb.tip - limb.root).dot(limb.hinge);
    const double upper = across(limb.joint - limb.root, limb.hinge).norm();
    const double lower = across(limb.tip - limb.joint, limb.hinge).norm();
    return {along_hinge * along_hinge + upper * upper + lower * lower, 2 * upper * lower};
}

}  // namespace

double TwoBones::flexion() const {
    return signed_angle(joint - root, tip - joint, hinge);
}

double TwoBones::span_at(double flexion_angle) const {
    const SpanLaw law = span_law(*this);
    return std::sqrt(std::max(0.0, law.fixed + law.swinging * std::cos(flexion_angle)));
}

double TwoBones::flexion_for(double span) const {
    const SpanLaw law = span_law(*this);
    if (!(law.swinging > 0)) return 0;
    const double cosine = (span * span - law.fixed) / law.swinging;
    // Rounding alone would bend a straight limb a little, and give it a track that it does not need.
    return cosine > 1 - 1e-13 ? 0 : std::acos(std::max(cosine, -1.0));
}

TwoBoneTurns solve_two_bones(const TwoBones& limb, const Vec3& target, FlexionRange range) {
    const double wanted = std::clamp(limb.flexion_for((target - limb.root).norm()), range.low, range.high);
    const Quat bend = turn_about(limb.hinge, wanted - limb.flexion());
    const Vec3 bent_tip = limb.joint + bend * (limb.tip - limb.joint);
    return {bend, turn_between(bent_tip - limb.root, target - limb.root)};
}

}  // namespace animspec
