#include "formats/fbx/motion/rest.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "formats/fbx/motion/played_node.hpp"

namespace animspec::fbx {
namespace {

/// World transforms by node.
using Binds = std::map<int, Affine>;

bool nearly_equal(const Affine& a, const Affine& b, double share) {
    return a.linear().isApprox(b.linear(), share) &&
           (a.translation() - b.translation()).norm() <= share * (a.translation().norm() + a.linear().norm());
}

/// A bone that has no weights is often in no cluster, and a take without a mesh has none at all. Files also
/// keep poses from earlier skins, so one counts only if it agrees with what is known.
void add_bind_pose(const Graph& graph, const Hierarchy& tree, const Object& pose, Binds& binds) {
    Binds added;
    for (const Record& entry : pose.record.children) {
        const auto node = tree.by_model.find(graph.named_by(entry["Node"]));
        const std::optional<Affine> world = graph.matrix(entry["Matrix"]);
        if (node == tree.by_model.end() || !world) continue;
        const auto known = binds.find(node->second);
        if (known != binds.end() && !nearly_equal(known->second, *world, 1e-3)) return;
        if (node->first->kind.starts_with("Limb")) added.emplace(node->second, *world);
    }
    binds.merge(added);
}

Binds read_binds(const Graph& graph, const Hierarchy& tree, std::vector<RestingNode>& rest) {
    Binds binds;
    for (const Object* cluster : graph.all("Deformer")) {
        const Object* bone = cluster->kind == "Cluster" ? graph.source(*cluster, "Model") : nullptr;
        if (bone == nullptr) continue;
        const int node = tree.by_model.at(bone);
        rest[node].is_bound = true;
        if (const std::optional<Affine> world = graph.matrix(cluster->record["TransformLink"]))
            binds.emplace(node, *world);
    }
    for (const Object* pose : graph.all("Pose")) {
        if (pose->kind == "BindPose") add_bind_pose(graph, tree, *pose, binds);
    }
    return binds;
}

/// Drops any shear. The axes that are mirrored in `like` stay so, if they can.
Transform decompose_like(const Affine& affine, const Transform& like) {
    const Mat3 linear = affine.linear();
    Vec3 signs = like.scale.unaryExpr([](double factor) { return factor < 0 ? -1.0 : 1.0; });
    if (signs.prod() * linear.determinant() < 0) signs = -signs;
    const Vec3 scale = linear.colwise().norm().transpose().cwiseProduct(signs);
    return {Quat(Mat3(linear * scale.cwiseInverse().asDiagonal())).normalized(), affine.translation(), scale};
}

Conversion conversion_of(const Transform& local, const Conversion& parent, const Settings& settings,
                         bool is_top) {
    Conversion convert{.mirrors = settings.to_y_up.determinant() < 0,
                       .metres_per_unit = parent.metres_per_unit * parent.even_scale};
    if (is_top)
        convert.turn = Quat(Mat3(settings.to_y_up * Vec3(convert.mirrors ? -1 : 1, 1, 1).asDiagonal()));
    // A scale of nearly 0 hides a part, and is no change of units.
    const double even = std::cbrt(std::abs(local.scale.prod()));
    if (even > 5e-5) convert.even_scale = even;
    return convert;
}

}  // namespace

Transform Conversion::operator()(Transform local) const {
    if (mirrors) {
        local.translation.x() *= -1;
        local.rotation.vec().tail<2>() *= -1;
    }
    local.rotation = turn * local.rotation;
    local.translation = turn * (metres_per_unit * local.translation);
    local.scale /= even_scale;
    if (local.scale.isOnes(1e-5)) local.scale = Vec3::Ones();
    return local;
}

Affine Conversion::of_contents() const {
    return affine_of({.scale = metres_per_unit * even_scale * Vec3(mirrors ? -1 : 1, 1, 1)});
}

std::vector<RestingNode> read_rest(const Graph& graph, const Settings& settings, const Hierarchy& tree) {
    std::vector<RestingNode> rest(tree.size());
    rest[0].convert.metres_per_unit = settings.metres_per_unit;
    const Binds binds = read_binds(graph, tree, rest);
    const Stack as_saved;
    std::vector<Vec3> growth(tree.size(), Vec3::Ones());  // Of each node's scale, from as saved to as bound.
    for (int node = 1; node < tree.size(); ++node) {
        const RestingNode& parent = rest[tree[node].parent];
        const Transform saved = PlayedNode(graph, tree, node, as_saved).at(0);
        Transform local = saved;
        if (tree[node].is_unscaler) local.scale = scale_ratio(saved.scale, growth[tree[node].parent]);
        if (const auto bind = binds.find(node); bind != binds.end() && can_invert(parent.world)) {
            const Affine bound = parent.world.inverse() * bind->second;
            if (!nearly_equal(bound, affine_of(saved), 1e-5)) local = decompose_like(bound, saved);
        }
        growth[node] = scale_ratio(local.scale, saved.scale);
        rest[node].world = parent.world * affine_of(local);
        rest[node].convert = conversion_of(local, parent.convert, settings, tree[node].parent == 0);
        rest[node].local = rest[node].convert(local);
        check_transform(rest[node].local, tree, node);
    }
    return rest;
}

void check_transform(const Transform& local, const Hierarchy& tree, int node) {
    if (!(local.translation.lpNorm<1>() + local.rotation.coeffs().lpNorm<1>() + local.scale.lpNorm<1>() <
          1e18))
        refuse_damaged("the node " + in_quotes(tree.name_of(node)) + " has a transform that is not finite");
}

}  // namespace animspec::fbx
