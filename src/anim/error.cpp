#include "anim/error.hpp"

#include <algorithm>

#include "anim/kinematics.hpp"

namespace animspec {
namespace {

/// Takes an offset from the joint to how far the point there strays, beyond what the joint does.
Mat3 stray_per_offset(const WorldTransform& wanted, const WorldTransform& found) {
    // A bone that is scaled to nothing has no points off its joint, but still points somewhere.
    if (wanted.linear.determinant() == 0)
        return (found.rotation * wanted.rotation.conjugate()).toRotationMatrix() - Mat3::Identity();
    return (found.linear - wanted.linear) * wanted.linear.inverse();
}

/// Climbs to the unit vector that makes `shift + stray * vector` longest, and gives that length.
double climb_to_farthest(const Vec3& shift, const Mat3& stray, Vec3 uphill) {
    constexpr int kSteps = 8;
    Vec3 moved = shift;
    for (int step = 0; step < kSteps; ++step) {
        moved = shift + stray * uphill.normalized();
        uphill = stray.transpose() * moved;
    }
    return moved.norm();
}

}  // namespace

double bone_error(const WorldTransform& wanted, const WorldTransform& found) {
    const Vec3 shift = found.position - wanted.position;
    const Mat3 stray = kSkinDistanceM * stray_per_offset(wanted, found);
    Eigen::Index steepest = 0;
    if (stray.rowwise().squaredNorm().maxCoeff(&steepest) == 0) return shift.norm();
    // The first start is already the answer unless the scales differ.
    const Vec3 row = stray.row(steepest);
    return std::max({climb_to_farthest(shift, stray, stray.transpose() * shift),
                     climb_to_farthest(shift, stray, row), climb_to_farthest(shift, stray, -row)});
}

PoseError pose_error(const Skeleton& skeleton, const Pose& wanted, const Pose& found) {
    const WorldPose wanted_world = world_pose(skeleton, wanted);
    const WorldPose found_world = world_pose(skeleton, found);
    PoseError worst;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const double distance = bone_error(wanted_world[bone], found_world[bone]);
        if (distance > worst.distance_m) worst = {distance, bone};
    }
    return worst;
}

}  // namespace animspec
