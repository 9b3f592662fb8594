#pragma once

#include "anim/kinematics.hpp"
#include "body/role.hpp"
#include "solve/two_bone.hpp"

namespace animspec {

struct Body;

/// One of the joints of a leg that has several, such as a stifle and a hock.
struct Fold {
    BoneIndex bone = kNoBone;
    Vec3 hinge_local = Vec3::UnitX();  ///< In its parent's space. A positive turn folds it as in life.
    double rest_bend = 0;              ///< From straight.
    double least_bend = 0;             ///< As far as it opens.

    /// A joint that is straight at rest, as a horse's knee is, stays so while it bears weight.
    bool locks() const { return rest_bend < radians(15); }
};

/// An arm or leg, ready for IK on any pose of its rig. Other bones, such as twist bones, may lie between
/// these.
struct Limb {
    Side side = Side::Centre;
    BoneIndex upper = kNoBone;
    BoneIndex lower = kNoBone;  ///< `kNoBone` on a limb that cannot bend.
    BoneIndex end = kNoBone;    ///< The hand or foot, if there is one.
    BoneIndex tip_bone = kNoBone;
    Vec3 tip_local = Vec3::Zero();     ///< The wrist or ankle, in the space of `tip_bone`.
    Vec3 hinge_local = Vec3::UnitX();  ///< In the space of the lower bone's parent.

    std::vector<Fold> folds;  ///< From `lower` on, if it bends in more than one place.

    Vec3 tip(const PoseView& pose) const { return pose.world(tip_bone).point_to_world(tip_local); }
    /// The bone that ends at the wrist or ankle.
    BoneIndex last_segment() const {
        if (!folds.empty()) return folds.back().bone;
        return lower == kNoBone ? upper : lower;
    }
    TwoBones in_world(const PoseView& pose) const;

    /// How far the lower bone has turned from rest about the hinge.
    double hinge_turn(const PoseView& pose) const;

    /// The furthest that the tip can be from the upper joint.
    double reach(const PoseView& pose) const;
};

/// `rest_tip` is the wrist or ankle at rest, in world space.
Limb make_limb(const Body& body, BoneIndex upper, BoneIndex lower, BoneIndex end, const Vec3& rest_tip);

/// Each place where it bends, as the limb of two bones that meet there.
std::vector<Limb> hinges_in(const Limb& limb);

/// Brings the tip to `target` with the least change to the pose. `lifted` is as for `fold_to_span`.
void reach_for(PoseEditor& pose, const Limb& limb, const Vec3& target, double lifted = 0);

/// Turns the limb about the line from its upper joint to its tip.
void roll_limb(PoseEditor& pose, const Limb& limb, double angle);

/// How far to roll a leg about `line` so that its knee partly follows a foot that has turned from rest.
double knee_roll_toward_foot(const Skeleton& skeleton, const Limb& leg, const Vec3& line, const Vec3& hinge,
                             const Quat& foot_turn);

}  // namespace animspec
