#include "formats/fbx/bones.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace animspec::fbx {
namespace {

std::vector<bool> nodes_that_move(const Hierarchy& tree, const std::vector<Animation>& clips) {
    std::vector<bool> moves(tree.size());
    for (const Animation& clip : clips) {
        for (const Track& track : clip.tracks) {
            if (track.times.size() > 2 || track.element(0) != track.element(track.times.size() - 1))
                moves[track.bone] = true;
        }
    }
    return moves;
}

/// Leaves the scene's root as it is.
void add_ancestors(const Hierarchy& tree, std::vector<bool>& nodes) {
    for (int node = tree.size() - 1; node > 0; --node) {
        if (nodes[node] && tree[node].parent > 0) nodes[tree[node].parent] = true;
    }
}

bool is_equipment(const Object& model) {
    return model.kind.starts_with("Camera") || model.kind == "Light";
}

void renumber(Asset& asset, const std::vector<BoneIndex>& bone_of) {
    for (Animation& clip : asset.clips) {
        std::erase_if(clip.tracks, [&](const Track& track) { return bone_of[track.bone] == kNoBone; });
        for (Track& track : clip.tracks) track.bone = bone_of[track.bone];
    }
    for (AssetMesh& mesh : asset.meshes) {
        if (mesh.holder != kNoBone) mesh.holder = bone_of[mesh.holder];
        for (AssetSurface& surface : mesh.surfaces) {
            for (SkinnedVertex& vertex : surface.vertices) {
                for (std::size_t slot = 0; slot < 4 && vertex.weights[slot] > 0; ++slot)
                    vertex.bones[slot] = static_cast<std::uint16_t>(bone_of[vertex.bones[slot]]);
            }
        }
    }
}

}  // namespace

std::vector<bool> find_joints(const Scene& scene, const std::vector<Animation>& clips) {
    const Hierarchy& tree = scene.tree;
    const std::vector<bool> moves = nodes_that_move(tree, clips);
    std::vector<bool> joints(tree.size());
    for (const auto& [model, node] : tree.by_model)
        joints[node] = scene.rest[node].is_bound || model->kind.starts_with("Limb");
    // A figure that has no bones is jointed at its parts.
    const bool has_bones = contains(joints, true);
    for (const auto& [model, node] : tree.by_model) {
        if (!is_equipment(*model) && (model->kind != "Mesh" || moves[node] || !has_bones))
            joints[node] = true;
    }
    add_ancestors(tree, joints);
    int top_joints = 0;
    for (int node = 1; node < tree.size(); ++node) {
        if (tree[node].is_unscaler) joints[node] = false;
        if (joints[node] && tree[node].parent == 0) ++top_joints;
    }
    // A skin's joints need one root.
    joints[0] = top_joints != 1;
    return joints;
}

std::vector<int> find_carriers(const Hierarchy& tree, const std::vector<bool>& joints) {
    std::vector<int> carriers(tree.size(), static_cast<int>(position_in(joints, true)));
    for (int node = 1; node < tree.size(); ++node)
        carriers[node] = joints[node] ? node : carriers[tree[node].parent];
    return carriers;
}

void add_skeleton(Asset& asset, const Scene& scene, const std::vector<bool>& joints) {
    const Hierarchy& tree = scene.tree;
    std::vector<bool> kept = nodes_that_move(tree, asset.clips);
    for (int node = 1; node < tree.size(); ++node) kept[node] = kept[node] || kept[tree[node].parent];
    for (int node = 0; node < tree.size(); ++node) kept[node] = kept[node] || joints[node];
    for (const AssetMesh& mesh : asset.meshes) {
        if (mesh.holder != kNoBone) kept[mesh.holder] = true;
    }
    add_ancestors(tree, kept);

    std::vector<Bone> bones;
    std::vector<BoneIndex> bone_of(tree.size(), kNoBone);
    for (int node = 0; node < tree.size(); ++node) {
        if (!kept[node]) continue;
        bone_of[node] = static_cast<BoneIndex>(bones.size());
        bones.push_back({.name = tree.name_of(node),
                         .parent = node == 0 ? kNoBone : bone_of[tree[node].parent],
                         .rest = scene.rest[node].local,
                         .node = bone_of[node],
                         .is_joint = joints[node]});
    }
    asset.body.skeleton = Skeleton(std::move(bones));
    renumber(asset, bone_of);
}

}  // namespace animspec::fbx
