#include "formats/gltf/nodes.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::gltf {
namespace {

constexpr int kMaxNodeDepth = 1000;

/// Loose enough for matrices that were written with four decimals.
constexpr double kShearSlack = 1e-3;

/// Keeps products of a few lengths finite.
constexpr double kMaxWorldSize = 1e30;

/// The turn whose axes lie along the columns of `linear`, also when a scale of 0 has flattened some.
Quat rotation_of(const Mat3& linear) {
    int longest = 0;
    linear.colwise().squaredNorm().maxCoeff(&longest);
    const int second = (longest + 1) % 3;
    const int third = (longest + 2) % 3;
    Mat3 axes;
    const Vec3 first =
        linear.col(longest).isZero(0) ? Vec3(Vec3::Unit(longest)) : linear.col(longest).normalized();
    const Vec3 from_third =
        direction_or(linear.col(third).normalized().cross(first), any_perpendicular(first));
    axes.col(longest) = first;
    axes.col(second) = direction_or(across(linear.col(second).normalized(), first), from_third);
    axes.col(third) = first.cross(Vec3(axes.col(second)));
    return linear.isZero(0) ? Quat::Identity() : Quat(axes).normalized();
}

Transform read_transform(const Item& item, Node& node) {
    Eigen::Matrix4d matrix;
    node.has_matrix = item.read_numbers("matrix", {matrix.data(), 16});
    if (node.has_matrix) return decompose(matrix, node);
    Transform transform;
    item.read_numbers("translation", {transform.translation.data(), 3});
    item.read_numbers("rotation", {transform.rotation.coeffs().data(), 4});
    item.read_numbers("scale", {transform.scale.data(), 3});
    if (transform.rotation.norm() < 1e-6)
        item.reject("rotation", "is zero, which is no rotation; none is [0, 0, 0, 1]");
    transform.rotation.normalize();
    return transform;
}

std::vector<int> read_parents(const std::vector<Item>& items, int wrapper) {
    std::vector<int> parents(items.size(), kAbsent);
    for (int parent = 0; parent < static_cast<int>(items.size()); ++parent) {
        if (parent == wrapper) continue;
        for (const int child : items[parent].indices("children", items.size())) {
            if (parents[child] != kAbsent && parents[child] != parent) {
                items[child].reject("the node has two parents, " + std::to_string(parents[child]) + " and " +
                                    std::to_string(parent));
            }
            parents[child] = parent;
        }
    }
    return parents;
}

std::vector<int> checked_order(const std::vector<Item>& items, const std::vector<int>& parents) {
    std::vector<int> order = depth_first_order(parents);
    std::vector<int> depths(parents.size(), 0);
    for (const int node : order) {
        depths[node] = parents[node] == kAbsent ? 1 : depths[parents[node]] + 1;
        if (depths[node] > kMaxNodeDepth)
            refuse_as_too_large("its nodes are nested more than " + std::to_string(kMaxNodeDepth) + " deep");
    }
    const auto unreached = std::find(depths.begin(), depths.end(), 0);
    if (unreached != depths.end())
        items[unreached - depths.begin()].reject("the node's ancestors form a cycle");
    return order;
}

std::vector<Skin> read_skins(const File& file) {
    std::vector<Skin> skins;
    for (const Item& item : file.root().objects("skins")) {
        item.index_or_absent("skeleton", file.count("nodes"));
        Skin skin{item.indices("joints", file.count("nodes")),
                  item.index_or_absent("inverseBindMatrices", file.accessors.size())};
        if (skin.inverse_binds != kAbsent) {
            const Rows& rows = file.accessors[skin.inverse_binds].rows;
            if (rows.width != 16 || rows.count < skin.joints.size())
                item.reject("inverseBindMatrices", "must hold a matrix for each joint");
        }
        skins.push_back(std::move(skin));
    }
    return skins;
}

void check_world_size(const Skeleton& skeleton, const std::vector<Item>& items) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const WorldTransform& world = skeleton.rest_world()[bone];
        if (world.linear.norm() + world.position.norm() > kMaxWorldSize)
            items[skeleton[bone].node].reject("the node's position or scale in the world is too large");
    }
}

}  // namespace

Transform decompose(const Eigen::Matrix4d& matrix, Node& node) {
    const Mat3 linear = matrix.topLeftCorner<3, 3>();
    Transform transform{.translation = matrix.topRightCorner<3, 1>(), .scale = linear.colwise().norm()};
    Mat3 unmirrored = linear;
    if (linear.determinant() < 0) {
        transform.scale.x() *= -1;
        unmirrored.col(0) *= -1;
    }
    transform.rotation = rotation_of(unmirrored);
    const Mat3 error = transform.rotation.toRotationMatrix() * transform.scale.asDiagonal() - linear;
    for (int axis = 0; axis < 3; ++axis)
        node.has_shear =
            node.has_shear || error.col(axis).norm() > kShearSlack * std::abs(transform.scale[axis]);
    return transform;
}

NodeTree read_node_tree(const File& file, int wrapper) {
    const std::vector<Item> items = file.root().objects("nodes");
    if (items.empty()) refuse("it has no nodes, so there is nothing to animate");
    const std::vector<int> parents = read_parents(items, wrapper);
    NodeTree tree{.nodes = std::vector<Node>(items.size()), .skins = read_skins(file)};
    std::vector<Bone> bones;
    bones.reserve(items.size());
    for (const int index : checked_order(items, parents)) {
        if (index == wrapper) continue;
        const Item& item = items[index];
        Node& node = tree.nodes[index];
        node.bone = static_cast<BoneIndex>(bones.size());
        node.mesh = item.index_or_absent("mesh", file.count("meshes"));
        node.skin = item.index_or_absent("skin", tree.skins.size());
        bones.push_back({.name = std::string(item.text("name")),
                         .parent = parents[index] == kAbsent ? kNoBone : tree.nodes[parents[index]].bone,
                         .rest = read_transform(item, node),
                         .node = index,
                         .has_mesh = node.mesh != kAbsent,
                         .tail = vector_in(member(item["extras"], "tail"))});
    }
    for (const Skin& skin : tree.skins) {
        for (const int joint : skin.joints) bones[tree.nodes[joint].bone].is_joint = true;
    }
    tree.skeleton = Skeleton(std::move(bones));
    check_world_size(tree.skeleton, items);
    return tree;
}

std::optional<Vec3> vector_in(const Json& json) {
    const auto usable = [](const Json& value) {
        return value.is_number() && std::abs(value.get<double>()) < kMaxWorldSize;
    };
    if (!json.is_array() || json.size() != 3 || !std::all_of(json.begin(), json.end(), usable))
        return std::nullopt;
    return Vec3(json[0].get<double>(), json[1].get<double>(), json[2].get<double>());
}

}  // namespace animspec::gltf
