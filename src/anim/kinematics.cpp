#include "anim/kinematics.hpp"

#include <algorithm>

namespace animspec {
namespace {

const WorldTransform& world_itself() {
    static const WorldTransform identity;
    return identity;
}

}  // namespace

WorldPose world_pose(const Skeleton& skeleton, const Pose& pose) {
    WorldPose world;
    world.reserve(pose.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton.parent(bone);
        world.push_back((parent == kNoBone ? world_itself() : world[parent]) * pose[bone]);
    }
    return world;
}

PoseView::PoseView(const Skeleton& skeleton, const Pose& pose)
    : skeleton_(&skeleton), pose_(&pose), world_(pose.size()), known_(pose.size(), 0) {}

PoseView::PoseView(const Skeleton& skeleton, const Clip& clip, Moment moment)
    : skeleton_(&skeleton),
      clip_(&clip),
      moment_(moment),
      world_(skeleton.size()),
      known_(skeleton.size(), 0) {}

void PoseView::go_to(Moment moment) {
    moment_ = moment;
    std::fill(known_.begin(), known_.end(), 0);
}

const WorldTransform& PoseView::world(BoneIndex bone) const {
    if (bone == kNoBone) return world_itself();
    if (known_[bone] == 0) {
        world_[bone] = parent_world(bone) * local(bone);
        known_[bone] = 1;
    }
    return world_[bone];
}

void PoseView::forget(BoneIndex bone) {
    std::fill(known_.begin() + bone, known_.begin() + skeleton_->subtree_end(bone), 0);
}

void PoseEditor::set_local(BoneIndex bone, const Transform& transform) {
    if (edited_clip_ != nullptr) {
        edited_clip_->set_local(bone, moment(), transform);
    } else {
        (*edited_pose_)[bone] = transform;
    }
    forget(bone);
}

void PoseEditor::set_local_rotation(BoneIndex bone, const Quat& rotation) {
    if (edited_clip_ != nullptr) {
        edited_clip_->set_rotation(bone, moment(), rotation);
    } else {
        (*edited_pose_)[bone].rotation = rotation;
    }
    forget(bone);
}

void PoseEditor::turn(BoneIndex bone, const Quat& world_turn) {
    const Quat& parent = parent_world(bone).rotation;
    set_local_rotation(bone, (parent.conjugate() * world_turn * parent * local(bone).rotation).normalized());
}

void PoseEditor::set_world_rotation(BoneIndex bone, const Quat& rotation) {
    turn(bone, rotation * world(bone).rotation.conjugate());
}

void PoseEditor::move(BoneIndex bone, const Vec3& world_offset) {
    Transform moved = local(bone);
    moved.translation += parent_world(bone).vector_to_local(world_offset);
    set_local(bone, moved);
}

}  // namespace animspec
