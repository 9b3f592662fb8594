#include <algorithm>
#include <cmath>
#include <tuple>

#include "body/anatomy/steps.hpp"

namespace animspec {
namespace anatomy {
namespace {

/// The joint that a limb or finger goes on to, past any twist bones.
BoneIndex next_limb_joint(const Body& body, BoneIndex bone) {
    for (const Leg& leg : body.legs) {
        if (bone == leg.upper) return leg.lower;
        if (bone == leg.lower) return leg.folds.empty() ? leg.end : leg.folds[1].bone;
        if (bone == leg.end) return leg.toe;
    }
    const std::optional<Role>& role = body.roles[bone];
    if (!role || role->side == Side::Centre || role->part == Part::Eye) return kNoBone;
    if (role->part == Part::Hand) return body.bone(Part::Middle1, role->side);
    const auto next = static_cast<Part>(static_cast<int>(role->part) + 1);
    return body.bone(next, role->side);
}

/// A rig may state that its hand ends out among the fingers, as the built-in humanoid does.
std::optional<Vec3> tail_past_knuckles(const Body& body, BoneIndex bone, BoneIndex next) {
    const std::optional<Vec3>& tail = body.skeleton()[bone].tail;
    if (!tail || body.roles[bone].value_or(Role{}).part != Part::Hand) return std::nullopt;
    const WorldTransform& hand = body.skeleton().rest_world()[bone];
    const double palm = (body.skeleton().rest_position(next) - hand.position).norm();
    if ((hand.linear * *tail).norm() < 1.5 * palm) return std::nullopt;
    return hand.point_to_world(*tail);
}

/// The child that carries on the bone's line: toward the head, or else the largest branch.
BoneIndex continuing_child(const Body& body, BoneIndex bone) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex head = body.bone(Part::Head);
    BoneIndex best = kNoBone;
    std::tuple<bool, bool, int, double> best_rank;
    for (const BoneIndex child : skeleton.children(bone)) {
        const double length = (skeleton.rest_position(child) - skeleton.rest_position(bone)).norm();
        const bool prop = skeleton[child].has_mesh && !skeleton[child].is_joint && !body.roles[child] &&
                          skeleton.children(child).empty();
        if (prop || !(length > 1e-9)) continue;
        const naming::BoneName name = naming::parse_name(skeleton[child].name);
        // Eyes, jaws and hair hang from a head, and twist bones from a limb, without being its end.
        if (!name.is_tip && (bone == head || (name.is_twist && skeleton.children(child).empty()))) continue;
        const std::tuple rank{skeleton.carries(child, head), name.is_tip, skeleton.subtree_end(child) - child,
                              length};
        if (best == kNoBone || rank > best_rank) {
            best = child;
            best_rank = rank;
        }
    }
    return best;
}

/// As far as the vertices reach, on the line from the joint through their middle.
std::optional<Vec3> extent_of_vertices(const Body& body, BoneIndex bone) {
    const Vec3& joint = body.skeleton().rest_position(bone);
    const std::vector<Vec3> vertices = body.model.carried_vertices(bone);
    if (vertices.empty()) return std::nullopt;
    // The middle of their box in the bone's own axes does not lean toward where the mesh is dense.
    const Quat& rotation = body.skeleton().rest_world()[bone].rotation;
    Eigen::AlignedBox3d box;
    for (const Vec3& vertex : vertices) box.extend(rotation.conjugate() * (vertex - joint));
    const Vec3 along = rotation * direction_or(box.center(), Vec3::UnitY());
    double reach = 0;
    for (const Vec3& vertex : vertices) reach = std::max(reach, (vertex - joint).dot(along));
    // A slanting line would leave a boxy limb before it drew level with the far corner.
    const Vec3 own = rotation.conjugate() * along;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(own[axis]) > 0.5)
            reach = std::min(reach, (own[axis] > 0 ? box.max() : box.min())[axis] / own[axis]);
    }
    if (!(reach > 0)) return std::nullopt;
    return joint + reach * along;
}

}  // namespace

std::optional<Vec3> skeletal_tip(const Body& body, BoneIndex bone) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex next = next_limb_joint(body, bone);
    if (next != kNoBone && skeleton.carries(bone, next))
        return tail_past_knuckles(body, bone, next).value_or(skeleton.rest_position(next));
    const BoneIndex child = continuing_child(body, bone);
    if (child != kNoBone) return skeleton.rest_position(child);
    if (const auto& tail = skeleton[bone].tail) return skeleton.rest_world()[bone].point_to_world(*tail);
    return std::nullopt;
}

Vec3 guessed_fingertip(const std::vector<Vec3>& joints, const Vec3& wrist) {
    const std::size_t last = joints.size() - 1;
    if (last == 0) return joints[0] + 0.8 * (joints[0] - wrist);
    const Vec3 before = joints[last] - joints[last - 1];
    if (last == 1) return joints[last] + before;
    const Quat bend = turn_between(joints[1] - joints[0], before);
    return joints[last] + 0.85 * (slerp(Quat::Identity(), bend, 0.65) * before);
}

}  // namespace anatomy

std::optional<Vec3> Body::tip(BoneIndex bone) const {
    const std::optional<Vec3> skeletal = anatomy::skeletal_tip(*this, bone);
    return skeletal ? skeletal : anatomy::extent_of_vertices(*this, bone);
}

}  // namespace animspec
