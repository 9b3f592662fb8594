#include "formats/gltf/carried.hpp"

#include <set>

#include "base/diagnostic.hpp"

namespace animspec::gltf {
namespace {

/// Calls `visit(joint, weight)` for each of a skin's joints that pulls on a vertex.
template <class Visit>
void each_influence(const std::vector<InfluenceRows>& sets, std::size_t row, std::size_t joint_count,
                    Visit visit) {
    for (const InfluenceRows& set : sets) {
        const auto joints = set.joints.at<4>(row);
        const auto weights = set.weights.at<4>(row);
        for (std::size_t i = 0; i < 4; ++i) {
            if (weights[i] > 0 && joints[i] < joint_count) visit(joints[i], weights[i]);
        }
    }
}

}  // namespace

CarriedVertices::CarriedVertices(const File& file, const NodeTree& tree)
    : tree_(&tree), reader_(file), binds_(tree.skins.size()), by_bone_(tree.skeleton.size()) {
    const std::vector<Item> meshes = file.root().objects("meshes");
    for (const Node& node : tree.nodes) {
        try {
            if (node.mesh != kAbsent) add_mesh(file, node, meshes[node.mesh]);
        } catch (const Undecodable&) {
            throw;
        } catch (const Failure&) {
            continue;  // Vertices only refine estimates, so a mesh that cannot be read is no error.
        }
    }
}

std::vector<Vec3> CarriedVertices::of(BoneIndex bone, std::size_t most) const {
    const std::vector<Vertex>& all = by_bone_[bone];
    const std::size_t count = std::min(all.size(), most);
    std::vector<Vec3> points;
    points.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        // One from each stretch, at a place that varies: a steady stride could follow one seam of a tube.
        const std::size_t first = i * all.size() / count;
        const std::size_t stretch = (i + 1) * all.size() / count - first;
        const std::size_t within = (std::uint64_t{i} * 2654435761U >> 8U) % stretch;
        if (const Vec3 point = place(all[first + within]); point.allFinite()) points.push_back(point);
    }
    return points;
}

void CarriedVertices::add_mesh(const File& file, const Node& node, const Item& mesh) {
    std::set<int> seen;  // Primitives often share their vertices.
    for (const Item& item : mesh.objects("primitives")) {
        const Item attributes = item.object("attributes");
        const int position = attributes.index_or_absent("POSITION", file.accessors.size());
        if (position == kAbsent || !holds_data(file.accessors[position]) || !seen.insert(position).second)
            continue;
        const auto index = static_cast<std::uint32_t>(primitives_.size());
        Primitive& primitive = primitives_.emplace_back(Primitive{&node, reader_.view<float>(position, 3)});
        if (node.skin != kAbsent && attributes.has("JOINTS_0")) {
            primitive.influences = view_influences(file, reader_, attributes, primitive.positions.size());
            bind_skin(node.skin);
            sort_skinned(index);
        } else {
            sort_rigid(index);
        }
    }
}

void CarriedVertices::bind_skin(int skin) {
    WorldPose& binds = binds_[skin];
    if (!binds.empty()) return;
    for (const SurfaceBind& bind : read_binds(reader_, *tree_, tree_->skins[skin])) {
        WorldTransform& world = binds.emplace_back(tree_->at_rest[bind.bone]);
        world.position = world.point_to_world(bind.offset);
        world.linear *= bind.linear;
    }
}

void CarriedVertices::sort_skinned(std::uint32_t index) {
    const Primitive& primitive = primitives_[index];
    const std::vector<int>& joints = tree_->skins[primitive.node->skin].joints;
    for (std::uint32_t row = 0; row < primitive.positions.size(); ++row) {
        float heaviest = 0;
        std::uint32_t dominant = 0;
        each_influence(primitive.influences, row, joints.size(), [&](std::uint32_t joint, float weight) {
            if (weight > heaviest) dominant = joint;
            heaviest = std::max(heaviest, weight);
        });
        if (heaviest > 0) by_bone_[tree_->nodes[joints[dominant]].bone].push_back({index, row});
    }
}

void CarriedVertices::sort_rigid(std::uint32_t index) {
    for (std::uint32_t row = 0; row < primitives_[index].positions.size(); ++row)
        by_bone_[primitives_[index].node->bone].push_back({index, row});
}

Vec3 CarriedVertices::place(const Vertex& vertex) const {
    const Primitive& primitive = primitives_[vertex.primitive];
    const auto [x, y, z] = primitive.positions.at<3>(vertex.row);
    const Vec3 local(x, y, z);
    if (primitive.influences.empty()) return tree_->at_rest[primitive.node->bone].point_to_world(local);
    const WorldPose& binds = binds_[primitive.node->skin];
    Vec3 sum = Vec3::Zero();
    double total = 0;
    each_influence(primitive.influences, vertex.row, binds.size(), [&](std::uint32_t joint, double weight) {
        sum += weight * binds[joint].point_to_world(local);
        total += weight;
    });
    return sum / total;
}

}  // namespace animspec::gltf
