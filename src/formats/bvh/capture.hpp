#pragma once

#include <vector>

#include "anim/skeleton.hpp"

namespace animspec::bvh {

/// One value for each frame, or one for them all.
template <class Key>
using Keys = std::vector<Key>;

struct Joint {
    Bone bone;  ///< As read, it rests in the file's zero pose.
    Keys<Eigen::Quaternionf> rotations;
    Keys<Eigen::Vector3f> translations;
    Keys<Eigen::Vector3f> scales;

    Transform at(std::size_t frame) const;
};

/// One `ROOT` with all below it, and its motion.
struct Capture {
    std::vector<Joint> joints;  ///< In depth-first order.
    std::size_t frames = 0;

    Skeleton skeleton() const;
    Pose pose_at(std::size_t frame) const;
    void set_rest(const Pose& pose);
};

/// A fixed number of poses spread evenly over a take, from which all is judged that the file does not state.
struct Samples {
    explicit Samples(const Capture& capture);

    std::vector<Pose> local;
    std::vector<WorldPose> world;
};

/// Round the joints from `first` on, and their tails.
Eigen::AlignedBox3d extent_of(const Capture& capture, const WorldPose& world, BoneIndex first = 0);

/// Amid a bone's children, or else at its tail.
Vec3 far_end(const Skeleton& skeleton, BoneIndex bone, const WorldPose& world);

/// Turns the motion about the origin, and leaves the rest pose.
void turn_motion(Capture& capture, const Quat& turn);

/// Reverses the X axis, in the zero pose too.
void mirror(Capture& capture);

void rescale(Capture& capture, double factor);

}  // namespace animspec::bvh
