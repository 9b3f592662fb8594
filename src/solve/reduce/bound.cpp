#include "solve/reduce/bound.hpp"

namespace animspec::reduction {
namespace {

double distance_to_segment(const Vec3& point, const Vec3& tip) {
    const double length_squared = tip.squaredNorm();
    const double along = length_squared > 0 ? std::clamp(point.dot(tip) / length_squared, 0.0, 1.0) : 0;
    return (point - along * tip).norm();
}

/// At least the most that `linear` lengthens a vector, and exactly that for an even scale.
double largest_stretch(const Mat3& linear) {
    return std::sqrt((linear.transpose() * linear).cwiseAbs().colwise().sum().maxCoeff());
}

/// The same for the difference of two transforms, and nearly exact when that is a small turn.
double largest_stray(const Mat3& stray) {
    const Vec3 turn(stray(2, 1) - stray(1, 2), stray(0, 2) - stray(2, 0), stray(1, 0) - stray(0, 1));
    return (turn.norm() + (stray + stray.transpose()).norm()) / 2;
}

Mat3 inverse_or_huge(const Mat3& linear) {
    // On a bone that is scaled flat, this lets no difference at all pass.
    constexpr double kHuge = 1e12;
    return linear.determinant() == 0 ? Mat3(kHuge * Mat3::Identity()) : Mat3(linear.inverse());
}

}  // namespace

Hull enclose(const std::vector<PlacedHull>& parts) {
    Hull all;
    for (const auto& [offset, hull] : parts) {
        const Vec3 tip = offset + hull.tip;
        const Vec3& far_end = tip.squaredNorm() > offset.squaredNorm() ? tip : offset;
        if (far_end.squaredNorm() > all.tip.squaredNorm()) all.tip = far_end;
        all.reach = std::max(all.reach, std::min(offset.norm() + hull.reach, far_end.norm() + hull.girth));
    }
    for (const auto& [offset, hull] : parts) {
        const double off_axis =
            std::max(distance_to_segment(offset, all.tip), distance_to_segment(offset + hull.tip, all.tip));
        all.girth = std::max(all.girth, off_axis + hull.girth);
    }
    return all;
}

Hull transformed(const Mat3& linear, const Hull& hull) {
    if (hull.reach == 0) return hull;
    const double stretch = largest_stretch(linear);
    return {linear * hull.tip, stretch * hull.girth, stretch * hull.reach};
}

Target::Target(const Affine& wanted, const Hull& hull)
    : wanted_(wanted), to_local_(inverse_or_huge(wanted.linear)), hull_(hull) {}

bool Target::is_met(const Affine& found, double limit) const {
    // The point at `offset` from the joint strays by shift + stray * offset, whichever bone carries it.
    const Vec3 shift = found.position - wanted_.position;
    const Mat3 stray = (found.linear - wanted_.linear) * to_local_;
    const double per_metre = largest_stray(stray);
    const double at_joint = shift.norm();
    if (at_joint + per_metre * (hull_.reach + kSkinDistanceM) <= limit) return true;
    const double on_axis = std::max(at_joint, (shift + stray * hull_.tip).norm());
    return on_axis + per_metre * (hull_.girth + kSkinDistanceM) <= limit;
}

}  // namespace animspec::reduction
