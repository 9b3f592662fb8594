#include "body/twist_bones.hpp"

#include "anim/world_turn.hpp"

namespace animspec {

double twist_share(const TwistBone& twist, const PoseView& pose) {
    constexpr double kFullyShared = radians(135);
    const Quat turn = turn_from_rest(pose, twist.base).conjugate() * turn_from_rest(pose, twist.driver);
    const double angle = twist_angle(turn, twist.axis);
    // A twist has no one value at half a turn, nor under a swing of half a turn. The share fades out toward
    // both, so it never jumps and a loop always closes.
    const double sureness = smoothstep((kPi - std::abs(angle)) / (kPi - kFullyShared)) *
                            smoothstep(std::hypot(turn.w(), turn.vec().dot(twist.axis)) / 0.3);
    return twist.share * angle * sureness;
}

void turn_twist_bone(const TwistBone& twist, double angle, PoseEditor& pose) {
    constexpr double kNegligible = 1e-7;
    if (std::abs(angle) < kNegligible) return;
    const Vec3 own_axis = pose.skeleton().rest_world()[twist.bone].rotation.conjugate() * twist.axis;
    const Quat turn = turn_about(own_axis, angle);
    pose.set_local_rotation(twist.bone, pose.local(twist.bone).rotation * turn);
    for (const BoneIndex child : twist.unmoved) {
        Transform local = pose.local(child);
        local.rotation = turn.conjugate() * local.rotation;
        local.translation = turn.conjugate() * local.translation;
        pose.set_local(child, local);
    }
}

}  // namespace animspec
