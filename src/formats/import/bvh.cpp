#include "formats/import/bvh.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "anim/kinematics.hpp"
#include "body/body.hpp"

namespace animspec::importing {
namespace {

/// The joints that tell a person's size and which way is up.
struct Figure {
    BoneIndex head, thigh, shin, foot, other_foot;

    Vec3 feet_to_head(const WorldPose& world) const {
        return world[head].position - (world[foot].position + world[other_foot].position) / 2;
    }
    double leg_length(const WorldPose& world) const {
        return (world[thigh].position - world[shin].position).norm() +
               (world[shin].position - world[foot].position).norm();
    }
};

std::optional<Figure> find_figure(const Motion& motion) {
    const Body rig = recognise_body({.skeleton = Skeleton(motion.bones)});
    const Figure figure{rig.bone(Part::Head), rig.bone(Part::UpperLeg, Side::Left),
                        rig.bone(Part::LowerLeg, Side::Left), rig.bone(Part::Foot, Side::Left),
                        rig.bone(Part::Foot, Side::Right)};
    if (rig.legs.size() > 2 ||
        std::min({figure.head, figure.thigh, figure.shin, figure.foot, figure.other_foot}) == kNoBone ||
        figure.leg_length(rig.skeleton().rest_world()) < 1e-9)
        return std::nullopt;
    return figure;
}

Motion with_end_sites_as_tails(const RawScene& scene) {
    Pose rest;
    std::vector<bool> kept(scene.nodes.size());
    for (const RawNode& node : scene.nodes) {
        kept[rest.size()] = node.parent < 0 || node.name != "EndSite_" + scene.nodes[node.parent].name;
        if (node.parent >= 0) kept[node.parent] = true;
        rest.push_back(decompose(node.local));
    }
    Motion motion = gather_motion(scene, rest, kept);
    for (Bone& bone : motion.bones) {
        const std::size_t next = bone.node + 1;
        if (next < kept.size() && !kept[next] && scene.nodes[next].parent == bone.node &&
            !rest[next].translation.isZero())
            bone.tail = rest[next].translation;
    }
    return motion;
}

/// World poses spread evenly over the clip, or the rest pose where there is none.
std::vector<WorldPose> survey(const Motion& motion) {
    constexpr int kSteps = 200;
    const Skeleton skeleton(motion.bones);
    if (motion.clips.empty()) return {skeleton.rest_world()};
    const Animation& clip = motion.clips.front();
    std::vector<WorldPose> poses;
    for (int step = 0; step <= kSteps; ++step)
        poses.push_back(
            world_pose(skeleton, sample(skeleton, clip.tracks, clip.end_seconds() * step / kSteps)));
    return poses;
}

Vec3 nearest_axis(const Vec3& vector) {
    Eigen::Index axis = 0;
    vector.cwiseAbs().maxCoeff(&axis);
    return Vec3::Unit(axis) * (vector[axis] < 0 ? -1 : 1);
}

/// Some files lay every bone along one axis, so that their offsets alone are no pose. The first frame is one.
void unfold_rest(Motion& motion, const Figure& figure) {
    const Skeleton skeleton(motion.bones);
    const WorldPose& world = skeleton.rest_world();
    if (motion.clips.empty() || figure.feet_to_head(world).norm() > figure.leg_length(world)) return;
    const Pose first = sample(skeleton, motion.clips.front().tracks, 0);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) motion.bones[bone].rest = first[bone];
}

/// Where the rest pose lies along another axis, the motion may do so too, or may stand it up by itself.
void stand_upright(Motion& motion, const Figure& figure) {
    const Vec3 rest_up = nearest_axis(figure.feet_to_head(Skeleton(motion.bones).rest_world()));
    if (rest_up == Vec3::UnitY()) return;
    Vec3 moving_up = Vec3::Zero();
    for (const WorldPose& world : survey(motion)) moving_up += figure.feet_to_head(world);
    const Quat turn = turn_between(rest_up, Vec3::UnitY());
    if (nearest_axis(moving_up) == rest_up) {
        turn_world(motion, turn);
    } else {
        motion.bones.front().rest.rotation = turn * motion.bones.front().rest.rotation;
    }
}

Eigen::AlignedBox3d extent_of(const std::vector<Bone>& bones, const WorldPose& world) {
    Eigen::AlignedBox3d box;
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        box.extend(world[bone].position)
            .extend(world[bone].point_to_world(bones[bone].tail.value_or(Vec3::Zero())));
    return box;
}

/// A usual unit where one gives a person's size, and else whatever gives an adult's.
double guess_unit(const Motion& motion, const std::optional<Figure>& figure) {
    constexpr double kAdultLeg = 0.85;
    constexpr double kLargestInMetres = 20;
    const WorldPose rest = Skeleton(motion.bones).rest_world();
    if (!figure) return extent_of(motion.bones, rest).sizes().maxCoeff() > kLargestInMetres ? 0.01 : 1;
    const double leg = figure->leg_length(rest);
    for (const double unit : {1.0, 0.01, 0.001, 0.0254}) {
        if (leg * unit > 0.55 && leg * unit < 1.15) return unit;
    }
    return kAdultLeg / leg;
}

/// The file's own y = 0 if the motion touches it, and else a height that few frames sink below.
double ground_height(const Motion& motion, double size) {
    std::vector<double> lows;
    for (const WorldPose& world : survey(motion)) lows.push_back(extent_of(motion.bones, world).min().y());
    if (std::any_of(lows.begin(), lows.end(), [&](double low) { return std::abs(low) < 0.002 * size; }))
        return 0;
    std::sort(lows.begin(), lows.end());
    return lows[lows.size() / 4];
}

void put_on_ground(Motion& motion) {
    const Eigen::AlignedBox3d rest = extent_of(motion.bones, Skeleton(motion.bones).rest_world());
    const double ground = ground_height(motion, rest.sizes().maxCoeff());
    change_locals(motion, [&](BoneIndex bone, Transform& local) {
        if (bone == 0) local.translation.y() -= ground;
    });
    Vec3& root = motion.bones.front().rest.translation;
    root = Vec3(0, root.y() + ground - rest.min().y(), 0);
}

}  // namespace

Motion bvh_motion(const RawScene& scene) {
    Motion motion = with_end_sites_as_tails(scene);
    const std::optional<Figure> figure = find_figure(motion);
    if (figure) {
        unfold_rest(motion, *figure);
        stand_upright(motion, *figure);
    }
    rescale(motion, guess_unit(motion, figure));
    put_on_ground(motion);
    return motion;
}

}  // namespace animspec::importing
