// A hand that comes down to the ground opens out toward it, or its fingers would go in.
#include <algorithm>

#include "anim/world_turn.hpp"
#include "motion/reach/figure.hpp"

namespace animspec::reach {
namespace {

/// From the wrist to the furthest fingertip, at rest.
Vec3 line_of_hand(const Body& body, int arm) {
    const Vec3& wrist = body.skeleton().rest_position(body.arms[arm].end);
    Vec3 line = body.tip(body.arms[arm].end).value_or(wrist) - wrist;
    for (const Volume& part : body.volumes().parts) {
        if (part.region != Region::Hand || part.limb != arm) continue;
        for (const Probe& probe : part.probes) {
            if ((probe.at - wrist).norm() > line.norm()) line = probe.at - wrist;
        }
    }
    return line;
}

/// From straight down, for a wrist that is so many hands high. It is a little more than would just clear the
/// ground, and starts gently.
double clearing_angle(double height) {
    constexpr double kEase = 0.15;
    const double lowness = 1 - height / 1.7;
    const double eased = std::max(lowness + kEase, 0.0);
    return kPi / 2 * (lowness > kEase ? lowness : eased * eased / (4 * kEase));
}

}  // namespace

void lift_fingers(const Program& program, int arm, const Clip& solved, Clip& clip) {
    constexpr double kMostBend = radians(80);
    const BoneIndex hand = program.body->arms[arm].end;
    if (hand == kNoBone || program.named.has(hand, Channel::Rotation)) return;
    const Vec3 line = line_of_hand(*program.body, arm);
    if (line.isZero()) return;
    const Vec3 axis =
        program.skeleton().rest_world()[hand].rotation.conjugate() * -program.body->rest.axes[hand].pitch;
    PoseView pose(program.skeleton(), solved);
    for (const Moment moment : clip.moments()) {
        pose.go_to(moment);
        const Vec3& wrist = pose.position(hand);
        const double wanted = clearing_angle((wrist.y() - program.ground.height_at(wrist)) / line.norm());
        if (wanted == 0) continue;
        const Vec3 along = turn_from_rest(pose, hand) * line.normalized();
        const double has = signed_angle(-CharacterSpace::up(), along, pose.world(hand).rotation * axis);
        const double bend = smoothstep(-2 * along.y()) * (wanted - has * smoothstep(wanted / radians(40)));
        clip.set_rotation(
            hand, moment,
            clip.local(hand, moment).rotation * turn_about(axis, std::clamp(bend, 0.0, kMostBend)));
    }
}

}  // namespace animspec::reach
