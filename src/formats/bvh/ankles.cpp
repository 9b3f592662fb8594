#include "formats/bvh/ankles.hpp"

#include <algorithm>

#include "anim/world_turn.hpp"

namespace animspec::bvh {
namespace {

bool has_rigid_foot(const Capture& capture, const FigureLimb& leg) {
    if (leg.end == kNoBone || leg.toe != kNoBone) return false;
    const Keys<Eigen::Quaternionf>& keys = capture.joints[leg.end].rotations;
    return std::all_of(keys.begin(), keys.end(), [&](const Eigen::Quaternionf& key) {
        return key.angularDistance(keys.front()) < 1e-3F;
    });
}

/// The foot's local rotation.
Quat flattened(const Skeleton& skeleton, Pose pose, const FigureLimb& leg, double leg_length) {
    PoseEditor editor(skeleton, pose);
    const Vec3 sole_up = turn_from_rest(editor, leg.end) * Vec3::UnitY();
    const double lift = (editor.position(leg.end).y() - skeleton.rest_position(leg.end).y()) / leg_length;
    const double in_air = smoothstep((lift - 0.05) / 0.25);
    // The foot of a shin that lies, as in kneeling, is on its toes or its heel.
    const double lying = smoothstep((angle_between(sole_up, Vec3::UnitY()) - radians(45)) / radians(40));
    editor.turn(leg.end,
                slerp(Quat::Identity(), turn_between(sole_up, Vec3::UnitY()), (1 - in_air) * (1 - lying)));
    return pose[leg.end].rotation;
}

}  // namespace

void flatten_rigid_feet(Capture& capture, const Figure& figure) {
    const Skeleton skeleton = capture.skeleton();
    const double leg_length = std::max(figure.leg_length(skeleton.rest_world()), 1e-9);
    for (const FigureLimb& leg : figure.legs) {
        if (capture.frames == 0 || !has_rigid_foot(capture, leg)) continue;
        Keys<Eigen::Quaternionf> keys;
        for (std::size_t frame = 0; frame < capture.frames; ++frame)
            keys.push_back(flattened(skeleton, capture.pose_at(frame), leg, leg_length).cast<float>());
        capture.joints[leg.end].rotations = std::move(keys);
    }
}

}  // namespace animspec::bvh
