#include "gltf/vertices.hpp"

#include <set>

#include "animspec/base/diagnostic.hpp"
#include "gltf/accessor.hpp"

namespace animspec::gltf {
namespace {

class VertexSorter {
public:
    VertexSorter(const File& file, const NodeTree& tree)
        : file_(file),
          tree_(tree),
          reader_(file),
          binds_(tree.skins.size()),
          carried_(tree.skeleton.size()) {}

    VerticesByBone finish() { return std::move(carried_); }

    void add_mesh(const Node& node, const Item& mesh) {
        std::set<int> seen;  // Primitives often share their vertices.
        for (const Item& primitive : mesh.objects("primitives")) {
            const Item attributes = primitive.object("attributes");
            const int position = attributes.index_or_absent("POSITION", file_.accessors.size());
            if (position == kAbsent || !holds_data(file_.accessors[position]) ||
                !seen.insert(position).second)
                continue;
            const std::vector<float> positions = reader_.floats(position, 3);
            if (node.skin != kAbsent && attributes.has("JOINTS_0")) {
                add_skinned(node.skin, positions,
                            read_influences(file_, reader_, attributes, positions.size() / 3));
            } else {
                add_rigid(node.bone, positions);
            }
        }
    }

private:
    static Vec3 vertex_at(const std::vector<float>& positions, std::size_t vertex) {
        return {positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]};
    }

    /// For each joint, from the mesh's space to the world at rest.
    const WorldPose& binds_of(int index) {
        WorldPose& binds = binds_[index];
        if (!binds.empty()) return binds;
        for (const SurfaceBind& bind : read_binds(reader_, tree_, tree_.skins[index])) {
            WorldTransform& world = binds.emplace_back(tree_.skeleton.rest_world()[bind.bone]);
            world.position = world.point_to_world(bind.offset);
            world.linear *= bind.linear;
        }
        return binds;
    }

    void add_skinned(int skin, const std::vector<float>& positions, const std::vector<Influences>& sets) {
        const WorldPose& binds = binds_of(skin);
        for (std::size_t vertex = 0; vertex < positions.size() / 3; ++vertex) {
            Vec3 sum = Vec3::Zero();
            double total = 0;
            double heaviest = 0;
            std::uint32_t dominant = 0;
            for (const Influences& set : sets) {
                for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
                    const double weight = set.weights[i];
                    if (!(weight > 0) || set.joints[i] >= binds.size()) continue;
                    sum += weight * binds[set.joints[i]].point_to_world(vertex_at(positions, vertex));
                    total += weight;
                    if (weight > heaviest) dominant = set.joints[i];
                    heaviest = std::max(heaviest, weight);
                }
            }
            if (total > 0) add(tree_.nodes[tree_.skins[skin].joints[dominant]].bone, sum / total);
        }
    }

    void add_rigid(BoneIndex bone, const std::vector<float>& positions) {
        const Skeleton& skeleton = tree_.skeleton;
        const BoneIndex holder = skeleton[bone].is_joint ? kNoBone : skeleton.parent(bone);
        for (std::size_t vertex = 0; vertex < positions.size() / 3; ++vertex) {
            const Vec3 world = skeleton.rest_world()[bone].point_to_world(vertex_at(positions, vertex));
            add(bone, world);
            if (holder != kNoBone) add(holder, world);
        }
    }

    void add(BoneIndex bone, const Vec3& world) {
        if (world.allFinite()) carried_[bone].push_back(world);
    }

    const File& file_;
    const NodeTree& tree_;
    AccessorReader reader_;
    std::vector<WorldPose> binds_;
    VerticesByBone carried_;
};

}  // namespace

bool holds_data(const Accessor& accessor) {
    return accessor.rows.view != kAbsent || accessor.sparse_values.count > 0;
}

std::vector<Influences> read_influences(const File& file, AccessorReader& reader, const Item& attributes,
                                        std::size_t vertex_count) {
    std::vector<Influences> sets;
    for (std::string number = "0"; attributes.has("JOINTS_" + number); number = std::to_string(sets.size())) {
        sets.push_back({reader.integers(attributes.index("JOINTS_" + number, file.accessors.size()), 4),
                        reader.floats(attributes.index("WEIGHTS_" + number, file.accessors.size()), 4)});
        if (sets.back().joints.size() != 4 * vertex_count || sets.back().weights.size() != 4 * vertex_count)
            attributes.reject("the attributes differ in length");
    }
    return sets;
}

std::vector<SurfaceBind> read_binds(AccessorReader& reader, const NodeTree& tree, const Skin& skin) {
    const std::vector<float> matrices =
        skin.inverse_binds == kAbsent ? std::vector<float>() : reader.floats(skin.inverse_binds, 16);
    std::vector<SurfaceBind> binds(skin.joints.size());
    for (std::size_t joint = 0; joint < binds.size(); ++joint) {
        binds[joint].bone = tree.nodes[skin.joints[joint]].bone;
        if (matrices.empty()) continue;
        const Eigen::Matrix4d inverse = Eigen::Matrix4f(&matrices[16 * joint]).cast<double>();
        binds[joint].linear = inverse.topLeftCorner<3, 3>();
        binds[joint].offset = inverse.topRightCorner<3, 1>();
    }
    return binds;
}

VerticesByBone read_carried_vertices(const File& file, const NodeTree& tree) {
    const std::vector<Item> meshes = file.root().objects("meshes");
    VertexSorter sorter(file, tree);
    for (const Node& node : tree.nodes) {
        try {
            if (node.mesh != kAbsent) sorter.add_mesh(node, meshes[node.mesh]);
        } catch (const Failure&) {
            continue;  // Vertices only refine estimates, so a mesh that cannot be read is no error.
        }
    }
    return sorter.finish();
}

}  // namespace animspec::gltf
