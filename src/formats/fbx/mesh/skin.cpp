#include "formats/fbx/mesh/skin.hpp"

#include <algorithm>

#include "formats/fbx/motion/played_node.hpp"

namespace animspec::fbx {
namespace {

/// From the mesh's node to the bone, as they were when the skin was bound.
std::optional<Affine> inverse_bind_of(const Graph& graph, const Record& cluster, const Affine& mesh_world) {
    if (std::optional<Affine> stated = graph.matrix(cluster["Transform"])) return stated;
    const std::optional<Affine> bone_world = graph.matrix(cluster["TransformLink"]);
    return bone_world ? std::optional<Affine>(bone_world->inverse() * mesh_world) : std::nullopt;
}

/// Each cluster of the mesh's skins, with its bone.
std::vector<std::pair<const Object*, const Object*>> clusters_of(const Graph& graph, const Object& mesh) {
    std::vector<std::pair<const Object*, const Object*>> clusters;
    for (const Link& skin : graph.sources(mesh, "Deformer", "Skin")) {
        for (const Link& cluster : graph.sources(*skin.object, "Deformer", "Cluster")) {
            if (const Object* bone = graph.source(*cluster.object, "Model"))
                clusters.emplace_back(cluster.object, bone);
        }
    }
    return clusters;
}

}  // namespace

Skinning::Skinning(const Scene& scene, int node, const Object& mesh, std::size_t point_count, int carrier) {
    const Affine geometric = geometric_transform(*scene.tree[node].model);
    const auto clusters = clusters_of(scene.graph, mesh);
    if (clusters.empty()) {
        binds_.push_back({node, scene.rest[node].convert.of_contents() * geometric});
        return;
    }
    Affine to_metres = Affine::Identity();
    to_metres.linear() = scene.settings.metres_per_unit * scene.settings.to_y_up;
    const Affine& mesh_world = scene.rest[node].world;
    std::map<int, std::uint32_t> bind_of_node;
    const auto bind_of = [&](int bone, const Affine& to_world) {
        const auto [entry, is_new] = bind_of_node.emplace(bone, binds_.size());
        if (is_new) binds_.push_back({bone, to_metres * to_world * geometric});
        return entry->second;
    };
    pulls_.resize(point_count);
    for (const auto& [cluster, model] : clusters) {
        const int bone = scene.tree.by_model.at(model);
        const std::optional<Affine> inverse_bind = inverse_bind_of(scene.graph, cluster->record, mesh_world);
        add_cluster(scene.graph, cluster->record,
                    bind_of(bone, inverse_bind ? scene.rest[bone].world * *inverse_bind : mesh_world));
    }
    for (std::array<Pull, 4>& pulls : pulls_) {
        if (pulls[0].weight == 0) pulls[0] = {1, bind_of(carrier, mesh_world)};
        float total = 0;
        for (const Pull& pull : pulls) total += pull.weight;
        for (Pull& pull : pulls) pull.weight /= total;
    }
}

void Skinning::add_cluster(const Graph& graph, const Record& cluster, std::uint32_t bind) {
    const std::vector<double> points = graph.numbers(cluster["Indexes"]);
    const std::vector<double> weights = graph.numbers(cluster["Weights"]);
    for (std::size_t i = 0; i < std::min(points.size(), weights.size()); ++i) {
        const std::optional<std::size_t> point = index_below(points[i], pulls_.size());
        if (!point || !(weights[i] > 1e-9 && weights[i] < 1e9)) continue;
        std::array<Pull, 4>& pulls = pulls_[*point];
        // They are in falling order, so the last gives way.
        std::size_t slot = 0;
        while (slot < 3 && pulls[slot].weight > 0 && pulls[slot].bind != bind) ++slot;
        const auto weight = static_cast<float>(weights[i]);
        if (pulls[slot].bind == bind) {
            pulls[slot].weight += weight;
        } else if (weight > pulls[slot].weight) {
            pulls[slot] = {weight, bind};
        }
        for (; slot > 0 && pulls[slot].weight > pulls[slot - 1].weight; --slot)
            std::swap(pulls[slot], pulls[slot - 1]);
    }
}

Affine Skinning::placing_of(std::size_t point) const {
    if (!is_skinned()) return binds_.front().placing;
    Affine blended = Affine::Identity();
    blended.affine().setZero();
    double total = 0;
    for (const auto& [weight, bind] : pulls_[point]) {
        blended.affine() += weight * binds_[bind].placing.affine();
        total += weight;
    }
    blended.affine() /= total;
    return blended;
}

void Skinning::set_weights(std::size_t point, SkinnedVertex& vertex) const {
    for (std::size_t slot = 0; is_skinned() && slot < 4; ++slot) {
        const auto& [weight, bind] = pulls_[point][slot];
        vertex.weights[slot] = weight;
        vertex.bones[slot] = weight > 0 ? static_cast<std::uint16_t>(binds_[bind].node) : 0;
    }
}

}  // namespace animspec::fbx
