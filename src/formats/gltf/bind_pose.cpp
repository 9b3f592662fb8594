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

    /// Of all the joints, as they would lie if their meshes were in `space`.
    Eigen::AlignedBox3d bounds_in(const Affine& space) const {
        Eigen::AlignedBox3d box;
        for (const std::vector<Bind>& binds : binds_) {
            if (!binds.empty()) box.extend(space * binds.front().inverse.inverse().translation());
        }
        return box;
    }

    /// The matrices lead from a mesh's space, and nothing says where that lay. Mostly it is the world's, the
    /// armature's or the mesh's own, and then the skeleton stands on that space's origin.
    std::optional<Affine> usual_space(const Bind& first, const WorldTransform& saved,
                                      const WorldTransform& parent) const {
        std::vector<Affine> usual{Affine::Identity(), affine(parent)};
        for (const Node& node : tree_.nodes) {
            if (node.skin == static_cast<int>(first.skin))
                usual.push_back(affine(tree_.skeleton.rest_world()[node.bone]));
        }
        std::optional<Affine> best;
        double least = std::numeric_limits<double>::infinity();
        for (const Affine& space : usual) {
            const Affine change = space * first.inverse.inverse() * affine(saved).inverse();
            const double amount = (change * saved.position - saved.position).norm() / size_ +
                                  (change.linear() - Mat3::Identity()).norm();
            if (!change.linear().isUnitary(1e-3) || change.linear().determinant() < 0 || amount >= least)
                continue;
            if (amount > 1e-3) {
                const Eigen::AlignedBox3d box = bounds_in(space);
                if (std::abs(box.min().y() - space.translation().y()) > 0.25 * box.sizes().y()) continue;
            }
            best = space;
            least = amount;
        }
        return best;
    }

    /// Quantising, or a transform that was baked in, scales and moves a mesh's space, and leaves its axes
    /// along those of `frame`. The joint keeps its place and its size.
    static Affine squared_space(const Bind& first, const WorldTransform& saved, const Mat3& frame) {
        const Mat3 as_saved = frame.inverse() * saved.linear * first.inverse.linear();
        Mat3 squared = Mat3::Zero();
        for (int axis = 0, row = 0; axis < 3; ++axis) {
            as_saved.col(axis).cwiseAbs().maxCoeff(&row);
            squared(row, axis) = std::copysign(as_saved.col(axis).norm(), as_saved(row, axis));
        }
        const Mat3 linear = frame * (squared.determinant() * as_saved.determinant() > 0 ? squared : as_saved);
        return affine(linear, saved.position - linear * first.inverse.inverse().translation());
    }

    Affine space_of_mesh(const Bind& first, const WorldTransform& saved, const WorldTransform& parent) const {
        if (const std::optional<Affine> usual = usual_space(first, saved, parent)) return *usual;
        const auto known = std::ranges::find_if(spaces_, [](const auto& space) { return space.has_value(); });
        return squared_space(first, saved, known != spaces_.end() ? Mat3((*known)->linear()) : parent.linear);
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
