#include <algorithm>

#include "anim/world_turn.hpp"
#include "body/hand_shapes.hpp"
#include "motion/touch/arm.hpp"

namespace animspec {

Palm palm_of(const Body& body, int arm) {
    const Limb& limb = body.arms[arm];
    const Skeleton& skeleton = body.skeleton();
    const PoseView standing(skeleton, body.standing.pose);
    // A standing hand hangs in line with its forearm, and faces the thigh.
    const Quat to_rest = turn_from_rest(standing, limb.tip_bone).conjugate();
    const Vec3 down = direction_or(limb.tip(standing) - standing.position(limb.lower), -CharacterSpace::up());
    Palm palm{
        .wrist = limb.tip({skeleton, skeleton.rest_pose()}),
        .along = to_rest * down,
        .facing = to_rest * direction_or(across(-outward_of(body, limb), down), any_perpendicular(down)),
        .length = 0.17 * body.scale()};
    palm.thumbward = palm.along.cross(palm.facing);
    if (palm.thumbward.dot(to_rest * body.space.forward) < 0) palm.thumbward *= -1;
    const double thickness = 0.015 * body.scale();
    palm.centre = palm.wrist;
    if (limb.end == kNoBone) {
        palm.probes = {{limb.tip_bone, palm.wrist, thickness}};
        return palm;
    }
    palm.centre += 0.4 * palm.length * palm.along + thickness * palm.facing;
    double heaviest = 0;
    for (const Volume& part : body.volumes().parts) {
        if (part.region != Region::Hand || part.limb != arm) continue;
        palm.probes.insert(palm.probes.end(), part.probes.begin(), part.probes.end());
        if (part.mass < heaviest) continue;
        heaviest = part.mass;
        const Vec3& middle = part.hull.centre();
        palm.centre = middle + std::max(part.hull.exit_along(middle, palm.facing), 0.0) * palm.facing;
    }
    Pose open = skeleton.rest_pose();
    for (const FingerRotation& finger : shaped_fingers(body, limb.side, HandShape::Open))
        open[finger.bone].rotation = finger.rotation;
    const PoseView opened(skeleton, open);
    for (Probe& probe : palm.probes) probe.at = placement_of(opened, probe.bone) * probe.at;
    if (palm.probes.empty()) {
        for (const double share : {0.1, 0.5, 0.9})
            palm.probes.push_back({limb.end, palm.wrist + share * palm.length * palm.along, thickness});
    }
    palm.length = thickness;
    for (const Probe& probe : palm.probes)
        palm.length = std::max(palm.length, (probe.at - palm.wrist).dot(palm.along) + probe.radius);
    return palm;
}

}  // namespace animspec
