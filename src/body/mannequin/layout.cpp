#include <cmath>

#include "body/mannequin.hpp"

namespace animspec {
namespace {

/// Blender turns +Y onto a bone by the shortest arc, in its own Z-up world. Its exporter then turns that
/// world upright and leaves the bone's own axes alone.
Quat blender_bone_rotation(const Vec3& direction) {
    constexpr double kSingularWithin = 2.5e-4;
    const Quat z_up_to_y_up = turn_about(Vec3::UnitX(), -kPi / 2);
    const Vec3 along(direction.x(), -direction.z(), direction.y());
    if (along.y() > 0 || std::hypot(along.x(), along.z()) > kSingularWithin)
        return z_up_to_y_up * turn_between(Vec3::UnitY(), along);
    return z_up_to_y_up * turn_between(-Vec3::UnitY(), along) * turn_about(Vec3::UnitZ(), kPi);
}

Quat laid_out_rotation(const BoneLayout& bone) {
    const Vec3 direction = (bone.tail - bone.head).normalized();
    if (!bone.hinge) return blender_bone_rotation(direction);
    return turn_between(Vec3::UnitY(), Vec3::UnitX(), direction, *bone.hinge);
}

}  // namespace

Skeleton lay_out_skeleton(const std::vector<BoneLayout>& bones) {
    std::vector<int> parents;
    std::vector<Quat> rotations;
    for (const BoneLayout& bone : bones) {
        parents.push_back(bone.parent);
        rotations.push_back(laid_out_rotation(bone));
    }
    std::vector<BoneIndex> placed_at(bones.size(), kNoBone);
    std::vector<Bone> placed;
    for (const int item : depth_first_order(parents)) {
        const BoneLayout& layout = bones[item];
        placed_at[item] = static_cast<int>(placed.size());
        Bone bone{.name = layout.name, .rest = {rotations[item], layout.head}, .node = placed_at[item]};
        bone.is_joint = true;
        bone.tail = Vec3(0, (layout.tail - layout.head).norm(), 0);
        if (layout.parent >= 0) {
            const Quat to_parent = rotations[layout.parent].conjugate();
            bone.parent = placed_at[layout.parent];
            bone.rest.rotation = (to_parent * rotations[item]).normalized();
            bone.rest.translation = to_parent * (layout.head - bones[layout.parent].head);
        }
        placed.push_back(std::move(bone));
    }
    return Skeleton(std::move(placed));
}

}  // namespace animspec
