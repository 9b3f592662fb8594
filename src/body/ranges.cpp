#include "body/ranges.hpp"

#include <algorithm>
#include <cmath>

#include "body/body.hpp"

namespace animspec {
namespace {

/// The local rotations from below `base` down to `bone`, as one.
Quat rotation_below(const PoseView& pose, BoneIndex base, BoneIndex bone) {
    if (bone == base) return Quat::Identity();
    Quat total = pose.local(bone).rotation;
    while ((bone = pose.skeleton().parent(bone)) != base) total = pose.local(bone).rotation * total;
    return total;
}

/// For a turn that twists about Y and swings, in either order.
Vec3 swing_and_twist(const Quat& turn, bool twists_first) {
    const double upright = std::sqrt(turn.w() * turn.w() + turn.y() * turn.y());
    const double tilted = std::sqrt(turn.x() * turn.x() + turn.z() * turn.z());
    if (upright < 1e-9) return {kPi * turn.x(), 0, kPi * turn.z()};
    const double stretch = tilted > 0 ? 2 * std::atan(tilted / upright) / (tilted * upright) : 0;
    const double y = twists_first ? -turn.y() : turn.y();
    return {stretch * (turn.w() * turn.x() + y * turn.z()), 2 * std::atan(turn.y() / turn.w()),
            stretch * (turn.w() * turn.z() - y * turn.x())};
}

/// For a turn about X, then the turned Z, then the turned Y.
Vec3 bend_and_play(const Quat& turn) {
    const Mat3 axes = turn.toRotationMatrix();
    return {std::atan2(axes(2, 1), axes(1, 1)), std::atan2(axes(0, 2), axes(0, 0)),
            std::asin(std::clamp(-axes(0, 1), -1.0, 1.0))};
}

Vec3 brought_in(const JointRange& joint, const Vec3& angles) {
    const AngleLimits& limits = joint.limits;
    Vec3 inside = limits.clamp(angles);
    if (joint.kind == JointRange::Kind::Hinge) return inside;
    const auto share = [&](int axis) {
        return angles[axis] / (angles[axis] < 0 ? limits.low : limits.high)[axis];
    };
    const double squared = share(0) * share(0) + share(2) * share(2);
    if (squared <= 1) return inside;
    return {angles.x() / std::sqrt(squared), inside.y(), angles.z() / std::sqrt(squared)};
}

}  // namespace

Vec3 JointRange::angles_in(const PoseView& pose) const {
    const Quat turn = before * rotation_below(pose, base, bone) * after;
    Vec3 angles = kind == Kind::Hinge ? bend_and_play(turn) : swing_and_twist(turn, kind == Kind::Pivot);
    angles.z() *= roll_sign;
    return angles;
}

Quat JointRange::rotation_for(const Vec3& angles, const PoseView& pose) const {
    const double roll = roll_sign * angles.z();
    const Quat twist = turn_about(Vec3::UnitY(), angles.y());
    const Quat swing = kind == Kind::Hinge
                           ? turn_about(Vec3::UnitX(), angles.x()) * turn_about(Vec3::UnitZ(), roll)
                           : from_rotation_vector({angles.x(), 0, roll});
    const Quat above = before * rotation_below(pose, base, pose.skeleton().parent(bone));
    return above.conjugate() * (kind == Kind::Pivot ? twist * swing : swing * twist) * after.conjugate();
}

Vec3 JointRange::within(const Vec3& angles, const Vec3& used) const {
    const Vec3 alone = brought_in(*this, angles);
    return shares_with < 0 ? alone : Vec3(brought_in(*this, alone + used) - used);
}

const JointRange* range_of(const Body& body, BoneIndex bone) {
    const auto found = std::ranges::find(body.ranges, bone, &JointRange::bone);
    return found == body.ranges.end() ? nullptr : &*found;
}

Vec3 range_used(const Body& body, const JointRange& joint, const PoseView& pose) {
    if (joint.shares_with < 0) return Vec3::Zero();
    const JointRange& other = body.ranges[joint.shares_with];
    return joint.shared_axes.cwiseProduct(other.angles_in(pose) + range_used(body, other, pose));
}

double beyond_range(const Body& body, const JointRange& joint, const PoseView& pose) {
    const Vec3 angles = joint.angles_in(pose);
    return (angles - joint.within(angles, range_used(body, joint, pose))).norm();
}

AngleLimits range_about(const Body& body, const JointRange& joint, Pose pose, const TurnAxes& axes) {
    const Quat start = pose[joint.bone].rotation;
    const PoseView view(body.skeleton(), pose);
    const auto furthest = [&](const Vec3& axis) {
        const auto fits = [&](double angle_deg) {
            pose[joint.bone].rotation = turn_about(axis, radians(angle_deg)) * start;
            return angle_deg <= 360 && beyond_range(body, joint, view) < 1e-6;
        };
        double reached = 0;
        for (const double step : {20, 5, 1}) {
            while (fits(reached + step)) reached += step;
        }
        return radians(reached);
    };
    AngleLimits limits;
    for (int axis = 0; axis < 3; ++axis) {
        limits.low[axis] = -furthest(-axis_at(axes, axis));
        limits.high[axis] = furthest(axis_at(axes, axis));
    }
    return limits;
}

}  // namespace animspec
