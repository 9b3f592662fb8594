#include "formats/bvh/capture.hpp"

#include <algorithm>

#include "anim/kinematics.hpp"

namespace animspec::bvh {

Transform Joint::at(std::size_t frame) const {
    const auto key = [frame](const auto& keys) { return keys[std::min(frame, keys.size() - 1)]; };
    return {key(rotations).cast<double>().normalized(), key(translations).cast<double>(),
            key(scales).cast<double>()};
}

Skeleton Capture::skeleton() const {
    std::vector<Bone> bones;
    bones.reserve(joints.size());
    for (const Joint& joint : joints) bones.push_back(joint.bone);
    return Skeleton(std::move(bones));
}

Pose Capture::pose_at(std::size_t frame) const {
    Pose pose;
    pose.reserve(joints.size());
    for (const Joint& joint : joints) pose.push_back(joint.at(frame));
    return pose;
}

void Capture::set_rest(const Pose& pose) {
    for (std::size_t joint = 0; joint < joints.size(); ++joint) joints[joint].bone.rest = pose[joint];
}

Samples::Samples(const Capture& capture) {
    constexpr std::size_t kSteps = 200;
    const Skeleton skeleton = capture.skeleton();
    const std::size_t last = std::max<std::size_t>(capture.frames, 1) - 1;
    for (std::size_t step = 0; step <= (last == 0 ? 0 : kSteps); ++step) {
        const std::size_t frame = last * step / kSteps;
        const double onward = static_cast<double>(last * step % kSteps) / kSteps;
        Pose& pose = local.emplace_back();
        for (const Joint& joint : capture.joints)
            pose.push_back(blend(joint.at(frame), joint.at(frame + 1), onward));
        world.push_back(world_pose(skeleton, pose));
    }
}

Eigen::AlignedBox3d extent_of(const Capture& capture, const WorldPose& world, BoneIndex first) {
    Eigen::AlignedBox3d box;
    for (std::size_t joint = first; joint < world.size(); ++joint) {
        box.extend(world[joint].position);
        if (const std::optional<Vec3>& tail = capture.joints[joint].bone.tail)
            box.extend(world[joint].point_to_world(*tail));
    }
    return box;
}

Vec3 far_end(const Skeleton& skeleton, BoneIndex bone, const WorldPose& world) {
    const std::vector<BoneIndex>& children = skeleton.children(bone);
    if (children.empty()) return world[bone].point_to_world(skeleton[bone].tail.value_or(Vec3::Zero()));
    Vec3 sum = Vec3::Zero();
    for (const BoneIndex child : children) sum += world[child].position;
    return sum / static_cast<double>(children.size());
}

void turn_motion(Capture& capture, const Quat& turn) {
    Joint& root = capture.joints.front();
    for (Eigen::Quaternionf& key : root.rotations) key = (turn * key.cast<double>()).cast<float>();
    for (Eigen::Vector3f& key : root.translations) key = (turn * key.cast<double>()).cast<float>();
}

void mirror(Capture& capture) {
    for (Joint& joint : capture.joints) {
        joint.bone.rest.translation.x() *= -1;
        if (joint.bone.tail) joint.bone.tail->x() *= -1;
        for (Eigen::Vector3f& key : joint.translations) key.x() *= -1;
        for (Eigen::Quaternionf& key : joint.rotations) key = {key.w(), key.x(), -key.y(), -key.z()};
    }
}

void rescale(Capture& capture, double factor) {
    for (Joint& joint : capture.joints) {
        joint.bone.rest.translation *= factor;
        if (joint.bone.tail) *joint.bone.tail *= factor;
        for (Eigen::Vector3f& key : joint.translations) key = (factor * key.cast<double>()).cast<float>();
    }
}

}  // namespace animspec::bvh
