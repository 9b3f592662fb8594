#pragma once

#include <vector>

#include "anim/skeleton.hpp"

namespace animspec {

/// Every bone of a pose in world space.
WorldPose world_pose(const Skeleton& skeleton, const Pose& pose);

/// Reads a pose in world space, computing only the bones that are asked for.
class PoseView {
public:
    PoseView(const Skeleton& skeleton, const Pose& pose);

    /// Turns to another pose, keeping the memory.
    void look_at(const Pose& pose);

    const Skeleton& skeleton() const { return *skeleton_; }
    const Transform& local(BoneIndex bone) const { return (*pose_)[bone]; }

    /// `kNoBone` gives the world itself, so that a root's parent needs no special case.
    const WorldTransform& world(BoneIndex bone) const;
    const WorldTransform& parent_world(BoneIndex bone) const { return world(skeleton_->parent(bone)); }
    const Vec3& position(BoneIndex bone) const { return world(bone).position; }

protected:
    void forget(BoneIndex bone);

private:
    const Skeleton* skeleton_;
    const Pose* pose_;
    mutable WorldPose world_;
    mutable std::vector<char> known_;
};

/// Changes a pose in world space.
class PoseEditor : public PoseView {
public:
    PoseEditor(const Skeleton& skeleton, Pose& pose) : PoseView(skeleton, pose), edited_(&pose) {}

    /// Turns to another pose, keeping the memory.
    void edit(Pose& pose);

    void set_local(BoneIndex bone, const Transform& transform);
    void set_local_rotation(BoneIndex bone, const Quat& rotation);

    /// Turns a bone about its own joint, by a turn given in world space.
    void turn(BoneIndex bone, const Quat& world_turn);
    void set_world_rotation(BoneIndex bone, const Quat& rotation);
    void move(BoneIndex bone, const Vec3& world_offset);

private:
    Pose* edited_;
};

}  // namespace animspec
