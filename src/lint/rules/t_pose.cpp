#include <algorithm>
#include <cmath>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

bool arm_stays_out(const Motion& motion, Side side) {
    const Skeleton& skeleton = motion.skeleton();
    const BoneIndex upper = motion.rig.bone(Part::UpperArm, side);
    const BoneIndex lower = motion.rig.bone(Part::LowerArm, side);
    if (upper == kNoBone || lower == kNoBone) return false;
    const Vec3 arm = (skeleton.rest_position(lower) - skeleton.rest_position(upper)).normalized();
    if (std::abs(arm.y()) > std::sin(radians(20))) return false;
    const auto is_out = [&](const Pose& pose) {
        return angle_between(pose[upper].rotation, skeleton[upper].rest.rotation) < radians(30);
    };
    return std::all_of(motion.clip.poses.begin(), motion.clip.poses.end(), is_out);
}

}  // namespace

void check_t_pose(Motion& motion) {
    if (!motion.author || !arm_stays_out(motion, Side::Left) || !arm_stays_out(motion, Side::Right)) return;
    motion.diagnostics.add(Code::ArmsInTPose, motion.author->program.origin.key(),
                           "this rig rests in a T-pose, and its arms stay out for the whole clip",
                           R"(to start from hanging arms, write "conventions": {"neutral": "standing"})");
}

}  // namespace animspec::lint
