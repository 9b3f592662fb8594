#include "formats/gltf/bind_pose.hpp"

#include <algorithm>

#include "anim/kinematics.hpp"
#include "formats/gltf/vertices.hpp"

namespace animspec::gltf {
namespace {

using Affine = Eigen::Affine3d;

Affine affine(const Mat3& linear, const Vec3& offset) {
    Affine result = Affine::Identity();
    result.linear() = linear;
    result.translation() = offset;
    return result;
}

Affine affine(const WorldTransform& world) {
    return affine(world.linear, world.position);
}

struct Bind {
    std::size_t skin = 0;
    Affine inverse;
};

/// For each bone, larger skins first. Exporters write an identity or zeros for a joint that has no weights.
std::vector<std::vector<Bind>> usable_binds(const File& file, const NodeTree& tree) {
    std::vector<std::vector<Bind>> binds(tree.skeleton.size());
    AccessorReader reader(file);
    for (std::size_t skin = 0; skin < tree.skins.size(); ++skin) {
        for (const SurfaceBind& bind : read_binds(reader, tree, tree.skins[skin])) {
            const Affine inverse = affine(bind.linear, bind.offset);
            if (inverse.matrix().allFinite() && bind.linear.determinant() != 0 &&
                !inverse.matrix().isIdentity(1e-6))
                binds[bind.bone].push_back({skin, inverse});
        }
    }
    for (std::vector<Bind>& own : binds)
        std::ranges::stable_sort(own, std::greater(),
                                 [&](const Bind& bind) { return tree.skins[bind.skin].joints.size(); });
    return binds;
}

class Unposer {
public:
    Unposer(const File& file, const NodeTree& tree)
        : tree_(tree),
          binds_(usable_binds(file, tree)),
          spaces_(tree.skins.size()),
          placed_(tree.skins.size()) {
        Eigen::AlignedBox3d box;
        for (BoneIndex bone = 0; bone < tree.skeleton.size(); ++bone) {
            if (tree.skeleton[bone].is_joint) box.extend(tree.skeleton.rest_position(bone));
        }
        size_ = box.sizes().norm();
    }

    Pose unposed() && {
        Pose pose = tree_.skeleton.rest_pose();
        PoseEditor editor(tree_.skeleton, pose);
        bool clearly_differs = false;
        for (BoneIndex bone = 0; bone < tree_.skeleton.size(); ++bone) {
            if (binds_[bone].empty()) continue;
            const Bind& bind = binds_[bone].front();
            const WorldTransform saved = editor.world(bone);
            if (!spaces_[bind.skin])
                spaces_[bind.skin] = space_of_mesh(bind, saved, editor.parent_world(bone));
            editor.set_local(
                bone, local_in(*spaces_[bind.skin], bind, editor.parent_world(bone)).value_or(pose[bone]));
            const WorldTransform& bound = editor.world(bone);
            for (const Bind& other : binds_[bone]) {
                if (!spaces_[other.skin]) spaces_[other.skin] = affine(bound) * other.inverse;
            }
            // Converters add a joint above the hips, whose matrix need not agree with the rest.
            if (++placed_[bind.skin] > 2)
                clearly_differs = clearly_differs || are_clearly_apart(saved, bound);
        }
        return clearly_differs ? pose : Pose();
    }

private:
    bool are_clearly_apart(const WorldTransform& a, const WorldTransform& b) const {
        return angle_between(a.rotation, b.rotation) > radians(5) ||
               (a.position - b.position).norm() > 0.1 * size_;
    }

    static std::optional<Transform> local_in(const Affine& space, const Bind& bind,
                                             const WorldTransform& parent) {
        const Affine local = affine(parent).inverse() * space * bind.inverse.inverse();
        if (!local.matrix().allFinite()) return std::nullopt;
        Node shape;
        const Transform transform = decompose(local.matrix(), shape);
        return shape.has_shear ? std::nullopt : std::optional(transform);
    }

    /// The matrices lead from a mesh's space, and nothing says where that lay. It is the usual place that
    /// turns the skin's first joint least. If none fits, as under quantisation, that joint stays as it is.
    Affine space_of_mesh(const Bind& first, const WorldTransform& saved, const WorldTransform& parent) const {
        std::vector<Affine> usual{Affine::Identity(), affine(parent)};
        for (const Node& node : tree_.nodes) {
            if (node.skin == static_cast<int>(first.skin))
                usual.push_back(affine(tree_.skeleton.rest_world()[node.bone]));
        }
        Affine best = affine(saved) * first.inverse;
        double least = std::numeric_limits<double>::infinity();
        for (const Affine& space : usual) {
            const Affine change = space * first.inverse.inverse() * affine(saved).inverse();
            const double move = (change * saved.position - saved.position).norm() / size_;
            const double turn = (change.linear() - Mat3::Identity()).norm();
            if (!change.linear().isUnitary(1e-3) || change.linear().determinant() < 0 || move + turn >= least)
                continue;
            best = space;
            least = move + turn;
        }
        return best;
    }

    const NodeTree& tree_;
    std::vector<std::vector<Bind>> binds_;
    std::vector<std::optional<Affine>> spaces_;  ///< For each skin, from its mesh to the world.
    std::vector<int> placed_;                    ///< For each skin, its joints so far.
    double size_ = 0;
};

}  // namespace

Pose read_bind_pose(const File& file, const NodeTree& tree) {
    if (tree.skins.empty()) return {};
    return Unposer(file, tree).unposed();
}

}  // namespace animspec::gltf
