#include "body/t_pose.hpp"

#include <cmath>

#include <numeric>
#include "anim/kinematics.hpp"
#include "body/posed_rest.hpp"

namespace animspec {
namespace {

BoneIndex hips_or_centre(const Body& body) {
    return body.bone(Part::Hips) != kNoBone ? body.bone(Part::Hips) : body.centre();
}

class TPoseBuilder {
public:
    explicit TPoseBuilder(const Body& body) : body_(body), skeleton_(body.skeleton()) {
        const Vec3 across_arms = at(Part::UpperArm, Side::Right) - at(Part::UpperArm, Side::Left);
        is_mirrored_ = across_arms.dot(body.space.right()) < 0;
    }

    TPose build() && {
        add_hips();
        int chest = add({Part::Spine}, 0, 0.1 * body_.scale() * CharacterSpace::up());
        for (const Part part : {Part::Chest, Part::UpperChest}) {
            if (bone_for({part}) == kNoBone) break;
            chest = add({part}, chest);
        }
        add({Part::Head}, add({Part::Neck}, chest), 0.4 * body_.scale() * CharacterSpace::up());
        for (const Side side : {Side::Left, Side::Right}) add_arm(side, chest);
        for (const Side side : {Side::Left, Side::Right}) add_leg(side);
        pose_.facing = turn_about(CharacterSpace::up(),
                                  signed_angle(body_.space.forward, Vec3::UnitZ(), CharacterSpace::up()));
        if (body_.model.declared_roles.contains({Part::Hips})) {
            take_pose_of_nodes();
        } else {
            stand_on_origin();
        }
        return std::move(pose_);
    }

private:
    const Vec3& at(Part part, Side side) const { return skeleton_.rest_position(body_.bone(part, side)); }
    Vec3 outward(Side side) const { return (side == Side::Right ? 1 : -1) * body_.space.right(); }

    /// A mirrored rig has its left bones on the right.
    BoneIndex bone_for(Role role) const {
        return body_.bone(role.part, is_mirrored_ ? opposite(role.side) : role.side);
    }

    /// Players scale travel by the height of the hips, and a simple rig may hang its legs from the floor.
    void add_hips() {
        const BoneIndex bone = hips_or_centre(body_);
        const Vec3 thighs = (at(Part::UpperLeg, Side::Left) + at(Part::UpperLeg, Side::Right)) / 2;
        const Vec3& own = skeleton_.rest_position(bone);
        const Vec3 position = own.y() < std::midpoint(body_.ground, thighs.y()) ? thighs : own;
        pose_.hips_local = skeleton_.rest_world()[bone].point_to_local(position);
        pose_.joints.push_back({{Part::Hips}, -1, bone, Quat::Identity(), position});
        rest_positions_.push_back(position);
    }

    /// Returns the joint, or `parent` if the rig lacks it. One that is required gives an offset to make it
    /// up.
    int add(Role role, int parent, const std::optional<Vec3>& usual_offset = {}) {
        const BoneIndex bone = bone_for(role);
        if (bone == kNoBone && !usual_offset) return parent;
        const TPose::Joint above = pose_.joints[parent];
        const Vec3 rest = bone != kNoBone
                              ? skeleton_.rest_position(bone)
                              : Vec3(rest_positions_[parent] + above.turn.conjugate() * *usual_offset);
        pose_.joints.push_back({role, parent, bone, bone != kNoBone ? straightening(role) : above.turn,
                                above.position + above.turn * (rest - rest_positions_[parent])});
        rest_positions_.push_back(rest);
        return static_cast<int>(pose_.joints.size()) - 1;
    }

    void add_arm(Side side, int chest) {
        const Vec3 segment = 0.26 * body_.scale() * outward(side);
        const int upper = add({Part::UpperArm, side}, add({Part::Shoulder, side}, chest));
        const int hand = add({Part::Hand, side}, add({Part::LowerArm, side}, upper, segment), segment);
        for (const Part first : {Part::Thumb1, Part::Index1, Part::Middle1, Part::Ring1, Part::Little1}) {
            int parent = hand;
            for (int along = 0; along < 3; ++along) {
                const Role role{static_cast<Part>(static_cast<int>(first) + along), side};
                if (bone_for(role) == kNoBone) break;
                parent = add(role, parent);
            }
        }
    }

    void add_leg(Side side) {
        const int upper = add({Part::UpperLeg, side}, 0);
        const Vec3 segment = 0.45 * (body_.ground - rest_positions_[upper].y()) * CharacterSpace::up();
        const int foot = add({Part::Foot, side}, add({Part::LowerLeg, side}, upper, segment), segment);
        ankles_.push_back(foot);
        add({Part::Toe, side}, foot);
    }

    /// The trunk and collarbones lie differently in each rig by design, and stay as they rest.
    Quat straightening(Role role) const {
        const Vec3 down = -CharacterSpace::up();
        const Vec3& forward = body_.space.forward;
        const Vec3 out = outward(role.side);
        const TurnAxes& own = body_.rest.axes[bone_for(role)];
        // An upper bone is turned by the hinge below it, so that the joint stays a hinge.
        const auto hinge = [&](Part lower, double sense) -> Vec3 {
            const BoneIndex bone = bone_for({lower, role.side});
            return bone == kNoBone ? own.pitch : sense * body_.rest.axes[bone].pitch;
        };
        if (role.part == Part::UpperArm || role.part == Part::LowerArm)
            return turn_between(-own.yaw, hinge(Part::LowerArm, 1), out, out.cross(forward));
        if (role.part == Part::UpperLeg || role.part == Part::LowerLeg)
            return turn_between(-own.yaw, hinge(Part::LowerLeg, -1), down, body_.space.right());
        if (role.part == Part::Foot || role.part == Part::Toe)
            return turn_about(forward, -splay_of_foot(body_, is_mirrored_ ? opposite(role.side) : role.side));
        if (role.part >= Part::Thumb1 && role.part <= Part::Thumb3)
            return turn_between(-own.yaw, own.roll, out + forward, down - 0.5 * forward);
        if (role.part == Part::Hand || is_finger(role.part))
            return turn_between(-own.yaw, own.roll, out, down);
        return Quat::Identity();
    }

    /// Straightened legs reach further down.
    void stand_on_origin() {
        double rise = 0;
        for (const int ankle : ankles_)
            rise += (rest_positions_[ankle].y() - pose_.joints[ankle].position.y()) / 2;
        for (TPose::Joint& joint : pose_.joints) joint.position.y() += rise;
        pose_.origin = horizontal(rest_positions_[0]) + body_.ground * CharacterSpace::up();
    }

    /// A player takes an avatar's nodes as its T pose, exact or not, and measures its hips from the origin.
    void take_pose_of_nodes() {
        const WorldPose nodes = world_pose(skeleton_, body_.from_nodes(body_.nodes().rest_pose()));
        for (TPose::Joint& joint : pose_.joints) {
            if (joint.bone == kNoBone) continue;
            joint.turn = nodes[joint.bone].rotation * skeleton_.rest_world()[joint.bone].rotation.conjugate();
            joint.position =
                nodes[joint.bone].point_to_world(joint.parent < 0 ? pose_.hips_local : Vec3::Zero());
        }
    }

    const Body& body_;
    const Skeleton& skeleton_;
    bool is_mirrored_ = false;
    TPose pose_;
    std::vector<Vec3> rest_positions_;  ///< For each joint.
    std::vector<int> ankles_;
};

}  // namespace

bool is_humanoid(const Body& body) {
    for (const Side side : {Side::Left, Side::Right}) {
        if (body.bone(Part::UpperArm, side) == kNoBone || body.bone(Part::UpperLeg, side) == kNoBone)
            return false;
    }
    return hips_or_centre(body) != kNoBone && body.usual_neutral() == NeutralKind::Standing;
}

TPose t_pose_of(const Body& body) {
    return TPoseBuilder(body).build();
}

}  // namespace animspec
