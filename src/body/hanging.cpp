#include "body/hanging.hpp"

#include <numeric>
#include <utility>

#include "anim/kinematics.hpp"

namespace animspec {
namespace {

/// Negative under a mirror.
double even_scale_of(const WorldTransform& world) {
    return std::cbrt(world.linear.determinant());
}

/// What puts a bone under `parent` where `local` puts it under `old_parent`. Uneven scale is not passed on,
/// since that would take shear.
Transform under(const WorldTransform& parent, const WorldTransform& old_parent, const Transform& local) {
    const double scale = even_scale_of(parent);
    return {(parent.rotation.conjugate() * old_parent.rotation * local.rotation).normalized(),
            parent.point_to_local(old_parent.point_to_world(local.translation)),
            scale == 0 ? local.scale : Vec3(local.scale * (even_scale_of(old_parent) / scale))};
}

void start_hanging(const Model& model, std::optional<Hanging>& hanging) {
    if (hanging) return;
    std::vector<BoneIndex> same(model.skeleton.size());
    std::iota(same.begin(), same.end(), 0);
    hanging = {model.skeleton, same, same};
}

Skeleton resting_in(const Pose& pose, std::vector<Bone> bones) {
    for (std::size_t bone = 0; bone < bones.size(); ++bone) bones[bone].rest = pose[bone];
    return Skeleton(std::move(bones));
}

}  // namespace

Parents parents_of(const Skeleton& skeleton) {
    Parents parents;
    parents.reserve(skeleton.size());
    for (const Bone& bone : skeleton.bones()) parents.push_back(bone.parent);
    return parents;
}

bool would_carry(const Parents& parents, BoneIndex ancestor, BoneIndex bone) {
    while (bone != kNoBone && bone != ancestor) bone = parents[bone];
    return bone != kNoBone;
}

std::vector<BoneIndex> rehang(Model& model, const Parents& parents, std::optional<Hanging>& hanging) {
    start_hanging(model, hanging);
    const std::vector<BoneIndex> old_of_new = depth_first_order(parents);
    std::vector<BoneIndex> new_of_old(parents.size());
    std::vector<Bone> bones;
    for (const BoneIndex old : old_of_new) {
        new_of_old[old] = static_cast<BoneIndex>(bones.size());
        bones.push_back(model.skeleton[old]);
        bones.back().parent = parents[old] == kNoBone ? kNoBone : new_of_old[parents[old]];
    }
    const Pose rest = rehung(model.skeleton.rest_pose(), model.skeleton, Skeleton(bones), old_of_new);
    model.skeleton = resting_in(rest, std::move(bones));
    for (auto& [role, bone] : model.declared_roles) bone = new_of_old[bone];
    if (model.own_vertices) {
        model.own_vertices = [before = std::move(model.own_vertices), old_of_new](
                                 BoneIndex bone, std::size_t most) { return before(old_of_new[bone], most); };
    }
    for (BoneIndex node = 0; node < model.skeleton.size(); ++node) {
        hanging->bone_of_node[node] = new_of_old[hanging->bone_of_node[node]];
        hanging->node_of_bone[hanging->bone_of_node[node]] = node;
    }
    return new_of_old;
}

void rest_as_bound(Model& model, std::optional<Hanging>& hanging) {
    if (model.bind_pose.empty()) return;
    start_hanging(model, hanging);
    model.skeleton = resting_in(std::exchange(model.bind_pose, {}), model.skeleton.bones());
}

Pose rehung(const Pose& pose, const Skeleton& from, const Skeleton& to,
            const std::vector<BoneIndex>& partners) {
    Pose result(pose.size());
    const PoseView before(from, pose);
    const PoseView after(to, result);  // Only ever asked about bones that are done.
    for (BoneIndex bone = 0; bone < to.size(); ++bone) {
        const BoneIndex old = partners[bone];
        const BoneIndex parent = to.parent(bone) == kNoBone ? kNoBone : partners[to.parent(bone)];
        result[bone] = parent == from.parent(old)
                           ? pose[old]
                           : under(after.parent_world(bone), before.parent_world(old), pose[old]);
    }
    return result;
}

Clip rehung(const Clip& clip, const Skeleton& from, const Skeleton& to,
            const std::vector<BoneIndex>& partners) {
    Clip result(rehung(clip.pose({0}), from, to, partners), clip.last_frame(), clip.fps, clip.loop);
    result.add_snaps(clip.snaps());
    const std::vector<int> morphs = clip.morphs();
    for (const Moment moment : clip.moments()) {
        result.set_pose(moment, rehung(clip.pose(moment), from, to, partners));
        for (const int morph : morphs)
            result.set_morph_offset(morph, moment, clip.morph_offset(morph, moment));
    }
    return result;
}

}  // namespace animspec
