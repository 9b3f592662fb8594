#pragma once

#include <vector>

#include "anim/clip.hpp"

namespace animspec {

/// Every bone of a pose in world space.
WorldPose world_pose(const Skeleton& skeleton, const Pose& pose);

/// Reads a pose, or one moment of a clip, in world space, computing only the bones that are asked for.
class PoseView {
public:
    PoseView(const Skeleton& skeleton, const Pose& pose);
    PoseView(const Skeleton& skeleton, Pose&& pose) = delete;
    PoseView(const Skeleton& skeleton, const Clip& clip, Moment moment = {});

    /// Turns to another moment of its clip, keeping the memory.
    void go_to(Moment moment);

    const Skeleton& skeleton() const { return *skeleton_; }
    Transform local(BoneIndex bone) const {
        return clip_ != nullptr ? clip_->local(bone, moment_) : (*pose_)[bone];
    }

    /// `kNoBone` gives the world itself, so that a root's parent needs no special case.
    const WorldTransform& world(BoneIndex bone) const;
    const WorldTransform& parent_world(BoneIndex bone) const { return world(skeleton_->parent(bone)); }
    const Vec3& position(BoneIndex bone) const { return world(bone).position; }

protected:
    void forget(BoneIndex bone);
    Moment moment() const { return moment_; }

private:
    const Skeleton* skeleton_;
    const Pose* pose_ = nullptr;
    const Clip* clip_ = nullptr;
    Moment moment_;
    mutable WorldPose world_;
    mutable std::vector<char> known_;
};

/// Changes a pose, or one moment of a clip, in world space.
class PoseEditor : public PoseView {
public:
    PoseEditor(const Skeleton& skeleton, Pose& pose) : PoseView(skeleton, pose), edited_pose_(&pose) {}
    PoseEditor(const Skeleton& skeleton, Clip& clip) : PoseView(skeleton, clip), edited_clip_(&clip) {}

    void set_local(BoneIndex bone, const Transform& transform);
    void set_local_rotation(BoneIndex bone, const Quat& rotation);

    /// Turns a bone about its own joint, by a turn given in world space.
    void turn(BoneIndex bone, const Quat& world_turn);
    void set_world_rotation(BoneIndex bone, const Quat& rotation);
    void move(BoneIndex bone, const Vec3& world_offset);

private:
    Pose* edited_pose_ = nullptr;
    Clip* edited_clip_ = nullptr;
};

}  // namespace animspec
