// Arms that show that the spec has the wrong neutral pose.
#include <algorithm>
#include <cmath>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

bool arm_stays_out(const Motion& motion, Side side) {
    const Skeleton& skeleton = motion.skeleton();
    const BoneIndex upper = motion.body.bone(Part::UpperArm, side);
    const BoneIndex lower = motion.body.bone(Part::LowerArm, side);
    if (upper == kNoBone || lower == kNoBone) return false;
    const Vec3 arm = (skeleton.rest_position(lower) - skeleton.rest_position(upper)).normalized();
    if (std::abs(arm.y()) > std::sin(radians(20))) return false;
    for (int frame = 0; frame <= motion.clip.last_frame(); ++frame) {
        if (angle_between(motion.clip.local(upper, {frame}).rotation, skeleton[upper].rest.rotation) >=
            radians(30))
            return false;
    }
    return true;
}

/// Where an upper arm points with a key's angles, if they are counted from `neutral`.
Vec3 arm_direction(const Body& body, const Neutral& neutral, Side side, const KeyCurve<9>::Key& key) {
    const TurnAxes& axes = neutral.axes[body.bone(Part::UpperArm, side)];
    return body.space.to_character(turn_of(axes, Vec3(key.value.data())) * -axes.yaw);
}

/// Whether a key makes the arm hang from the rest pose, and so drives it into the trunk from standing.
bool lowers_arm(const Body& body, Side side, const KeyCurve<9>::Key& key) {
    const Vec3 from_rest = arm_direction(body, body.rest, side, key);
    const Vec3 from_standing = arm_direction(body, body.standing, side, key);
    // As seen from the front, so that a swing forward or back does not count.
    const auto inward_deg = [side](const Vec3& arm) {
        return degrees(std::atan2(side == Side::Left ? arm.x() : -arm.x(), -arm.z()));
    };
    const bool points_ahead = std::abs(from_standing.y()) > std::sin(radians(65));
    return !points_ahead && inward_deg(from_rest) > -45 && inward_deg(from_rest) < 5 &&
           inward_deg(from_standing) > 25;
}

}  // namespace

void check_lowered_arms(Motion& motion) {
    if (!motion.author) return;
    const auto& [spec, program, baked] = *motion.author;
    const bool chose_standing = !spec.conventions.neutral && program.neutral_kind == NeutralKind::Standing;
    // A spec that asks for avoidance means its arms to go where the body is.
    if (!chose_standing || spec.ik_hints.avoids_body.value_or(false) || spec.source || spec.gait ||
        program.additive)
        return;
    for (const BoneCurve& curve : program.curves) {
        const std::optional<Role>& role = motion.body.roles[curve.bone];
        if (!role || role->part != Part::UpperArm) continue;
        const auto lowers = [&](const auto& key) { return lowers_arm(motion.body, role->side, key); };
        const auto& keys = curve.keys.keys();
        // One such key among many may be a reach across the body. The pose that a clip starts in is its
        // stance.
        if (!lowers(keys.front()) && 2 * std::count_if(keys.begin(), keys.end(), lowers) < std::ssize(keys))
            continue;
        motion.diagnostics.add(
            Code::ArmsLoweredTwice,
            curve.origins[std::find_if(keys.begin(), keys.end(), lowers) - keys.begin()],
            "this lowers an arm that hangs already, and so turns it into the body",
            R"(the spec counts from the rig's T or A pose, so it wants "conventions": {"neutral": "rest"})");
        return;
    }
}

void check_t_pose(Motion& motion) {
    if (!motion.author || !arm_stays_out(motion, Side::Left) || !arm_stays_out(motion, Side::Right)) return;
    motion.diagnostics.add(Code::ArmsInTPose, motion.author->program.origin.key(),
                           "this rig rests in a T-pose, and its arms stay out for the whole clip",
                           R"(to start from hanging arms, write "conventions": {"neutral": "standing"})");
}

}  // namespace animspec::lint
