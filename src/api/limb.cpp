#include <cmath>

#include "api/internal.hpp"
#include "solve/two_bone.hpp"

namespace animspec::api {
namespace {

/// The sine of an angle that rounding to floats could explain, and so shows no direction.
constexpr double kLeastSine = 1e-5;

/// Further than this, the solver's products of lengths would overflow.
constexpr double kFarthest = 1e50;

Vec3 checked_point(const Vector& given, const char* name) {
    Vec3 point(given[0], given[1], given[2]);
    if (!(point.norm() < kFarthest)) refuse(std::string("the ") + name + " is not a finite point");
    return point;
}

/// The axis about which `from` turns toward `to`, unless they lie in one line.
std::optional<Vec3> axis_between(const Vec3& from, const Vec3& to) {
    const Vec3 normal = from.normalized().cross(to.normalized());
    if (normal.norm() < kLeastSine) return std::nullopt;
    return normal.normalized();
}

/// A straight limb has no hinge of its own. It takes the one that sends its joint toward the pole.
Vec3 hinge_of(const Vec3& upper, const Vec3& lower, const std::optional<Vec3>& to_pole) {
    std::optional<Vec3> hinge = axis_between(upper, lower);
    if (!hinge && to_pole) hinge = axis_between(*to_pole, upper);
    return hinge.value_or(any_perpendicular(upper));
}

/// The turn about the line from root to tip that makes the joint face the pole.
Quat roll_to_pole(const Vec3& hinge, const Vec3& to_tip, const Vec3& to_pole) {
    const std::optional<Vec3> wanted = axis_between(to_pole, to_tip);
    if (!wanted) return Quat::Identity();
    const Vec3 line = to_tip.normalized();
    return turn_about(line, signed_angle(hinge, *wanted, line));
}

}  // namespace

LimbSolution solve_two_bone(const Limb& limb, const Vector& target, const std::optional<Vector>& pole) {
    const StandardSettings settings;
    const Vec3 root = checked_point(limb.root, "limb's root");
    const Vec3 joint = checked_point(limb.joint, "limb's joint");
    const Vec3 tip = checked_point(limb.tip, "limb's tip");
    const Vec3 upper = joint - root;
    const Vec3 lower = tip - joint;
    if (upper.norm() == 0 || lower.norm() == 0) refuse("a bone of the limb has no length");
    std::optional<Vec3> to_pole;
    if (pole) to_pole = checked_point(*pole, "pole") - root;

    const Vec3 hinge = hinge_of(upper, lower, to_pole);
    const TwoBoneTurns turns = solve_two_bones({root, joint, tip, hinge}, checked_point(target, "target"));
    Quat upper_turn = turns.swing;
    if (to_pole) {
        const Vec3 to_tip = turns.swing * (upper + turns.bend * lower);
        upper_turn = roll_to_pole(turns.swing * hinge, to_tip, *to_pole) * turns.swing;
    }
    const Quat lower_turn = upper_turn * turns.bend;
    const Vec3 new_joint = root + upper_turn * upper;
    const Vec3 new_tip = new_joint + lower_turn * lower;
    return {{limb.root, as_array(new_joint), as_array(new_tip)}, as_array(upper_turn), as_array(lower_turn)};
}

}  // namespace animspec::api
