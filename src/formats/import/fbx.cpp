#include "formats/import/fbx.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace animspec::importing {
namespace {

bool can_invert(const Affine& affine) {
    return std::abs(affine.linear().determinant()) > 1e-30;
}

/// Each node's world transform, which is the `fixed` one where there is one.
std::vector<Affine> hang_nodes(const RawScene& scene, const std::vector<std::optional<Affine>>& fixed) {
    std::vector<Affine> world;
    world.reserve(scene.nodes.size());
    for (const RawNode& node : scene.nodes)
        world.push_back(
            fixed[world.size()].value_or(node.parent < 0 ? node.local : world[node.parent] * node.local));
    return world;
}

/// Leaves out cameras, lights, nodes that only hold a mesh, and the scene's root where it has one child.
std::vector<bool> nodes_that_are_bones(const RawScene& scene) {
    const std::size_t count = scene.nodes.size();
    std::vector<bool> kept(count);
    std::vector<bool> moves(count);
    for (std::size_t node = 0; node < count; ++node) kept[node] = !scene.nodes[node].is_equipment;
    for (const RawClip& clip : scene.clips) {
        for (const Track& track : clip.tracks) moves[track.bone] = moves[track.bone] || !holds_still(track);
    }
    for (const RawMesh& mesh : scene.meshes)
        kept[mesh.node] = mesh.binds.empty() && (moves[mesh.node] || scene.nodes[mesh.node].parent <= 0);
    for (const RawMesh& mesh : scene.meshes) {
        for (const RawBind& bind : mesh.binds) kept[bind.node] = true;
    }
    int top_nodes = 0;
    for (std::size_t node = count - 1; node > 0; --node) {
        if (!kept[node]) continue;
        kept[scene.nodes[node].parent] = true;
        if (scene.nodes[node].parent == 0) ++top_nodes;
    }
    kept[0] = top_nodes > 1;
    return kept;
}

/// "Armature|Walk" becomes "Walk", unless that would give two clips one name.
void shorten_clip_names(std::vector<Animation>& clips) {
    std::vector<std::string> names;
    names.reserve(clips.size());
    for (const Animation& clip : clips) names.push_back(clip.name.substr(clip.name.rfind('|') + 1));
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        if (!names[clip].empty() && std::count(names.begin(), names.end(), names[clip]) == 1)
            clips[clip].name = names[clip];
    }
}

}  // namespace

std::vector<Affine> bind_pose(const RawScene& scene) {
    std::vector<std::optional<Affine>> bound(scene.nodes.size());
    const std::vector<Affine> unbound = hang_nodes(scene, bound);
    for (const RawMesh& mesh : scene.meshes) {
        for (const RawBind& bind : mesh.binds) {
            if (!bound[bind.node] && can_invert(bind.mesh_to_node))
                bound[bind.node] = unbound[mesh.node] * bind.mesh_to_node.inverse();
        }
    }
    return hang_nodes(scene, bound);
}

Motion fbx_motion(const RawScene& scene, const std::vector<Affine>& bound) {
    Pose rest;
    for (const RawNode& node : scene.nodes) {
        const bool has_frame = node.parent >= 0 && can_invert(bound[node.parent]);
        rest.push_back(decompose(has_frame ? bound[node.parent].inverse() * bound[rest.size()] : node.local));
    }
    Motion motion = gather_motion(scene, rest, nodes_that_are_bones(scene));
    turn_world(motion, scene.to_y_up);
    rescale(motion, scene.metres_per_unit);
    shorten_clip_names(motion.clips);
    return motion;
}

}  // namespace animspec::importing
