#pragma once

#include <optional>
#include <string>
#include <vector>

#include "anim/transform.hpp"

namespace animspec {

using BoneIndex = int;
constexpr BoneIndex kNoBone = -1;

/// Any node of a rig's file: one that no skin uses can be animated too.
struct Bone {
    std::string name;  ///< May be empty, and need not be unique.
    BoneIndex parent = kNoBone;
    Transform rest;
    int node = 0;           ///< Its index among the file's nodes.
    bool is_joint = false;  ///< A skin uses it.
    bool has_mesh = false;
    std::optional<Vec3> tail;  ///< Its far end in its own space, where the rig states one.
};

/// An immutable tree of bones in depth-first order, so a bone's descendants follow it without a gap.
class Skeleton {
public:
    Skeleton() = default;

    /// `bones` must be in depth-first order; see `depth_first_order`.
    explicit Skeleton(std::vector<Bone> bones);

    int size() const { return static_cast<int>(bones_.size()); }
    const Bone& operator[](BoneIndex bone) const { return bones_[bone]; }
    const std::vector<Bone>& bones() const { return bones_; }
    BoneIndex parent(BoneIndex bone) const { return bones_[bone].parent; }
    const std::vector<BoneIndex>& children(BoneIndex bone) const { return children_[bone]; }

    /// One past the last descendant of `bone`.
    BoneIndex subtree_end(BoneIndex bone) const { return subtree_ends_[bone]; }

    /// Whether `bone` is `ancestor` or hangs below it.
    bool carries(BoneIndex ancestor, BoneIndex bone) const {
        return ancestor <= bone && bone < subtree_end(ancestor);
    }

    /// The deepest bone that carries both, or `kNoBone`.
    BoneIndex common_ancestor(BoneIndex a, BoneIndex b) const;

    /// Whether a bone is a joint. In a rig without a skin, every node counts as one.
    bool is_posable(BoneIndex bone) const { return bones_[bone].is_joint || !has_skin_; }

    /// The bone's name, or "#12" for a node that has none.
    std::string label(BoneIndex bone) const;

    const Pose& rest_pose() const { return rest_pose_; }
    const WorldPose& rest_world() const { return rest_world_; }
    const Vec3& rest_position(BoneIndex bone) const { return rest_world_[bone].position; }

private:
    std::vector<Bone> bones_;
    std::vector<std::vector<BoneIndex>> children_;
    std::vector<BoneIndex> subtree_ends_;
    Pose rest_pose_;
    WorldPose rest_world_;
    bool has_skin_ = false;
};

/// For each bone of `from`, the bone of `to` with its name, or `kNoBone`. The node's index decides among
/// bones that share a name or have none.
std::vector<BoneIndex> pair_bones(const Skeleton& from, const Skeleton& to);

/// Items in depth-first order, given each one's parent or -1. Items on or below a cycle are left out.
std::vector<int> depth_first_order(const std::vector<int>& parents);

}  // namespace animspec
