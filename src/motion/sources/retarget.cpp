#include "motion/sources/retarget.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "base/lists.hpp"
#include "body/ground.hpp"
#include "body/neutral/neutral.hpp"

namespace animspec {
namespace {

/// Whether every joint of the target has a namesake that rests in the same way, so that tracks carry over as
/// they are. The source may lack the fingers.
bool rests_alike(const Body& source, const Body& target, const std::vector<BoneIndex>& namesakes) {
    const Skeleton& own = target.skeleton();
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        if (!own.is_posable(bone) || own[bone].has_mesh) continue;
        const std::optional<Role>& role = target.roles[bone];
        const bool is_spare = role && is_finger(role->part) && !source.bones_by_role.contains(*role);
        if (namesakes[bone] == kNoBone && is_spare) continue;
        if (namesakes[bone] == kNoBone) return false;
        const Transform& here = own[bone].rest;
        const Transform& there = source.skeleton()[namesakes[bone]].rest;
        const double apart =
            (own.rest_position(bone) - source.skeleton().rest_position(namesakes[bone])).norm();
        if (apart > 1e-4 * target.hip_height || angle_between(here.rotation, there.rotation) > 1e-3 ||
            (here.translation - there.translation).norm() > 1e-3 * (1 + here.translation.norm())) {
            return false;
        }
    }
    return true;
}

/// A limb's direction at rest, and an axis across it that means the same on every rig.
struct LimbBearing {
    Vec3 along;
    Vec3 side;
};

LimbBearing bearing_of(const Body& body, Role role) {
    const TurnAxes& own = body.rest.axes[body.bone(role.part, role.side)];
    // An upper bone is turned by the hinge below it, so that the joint stays a hinge on the target too.
    BoneIndex lower = kNoBone;
    if (role.part == Part::UpperArm) lower = body.bone(Part::LowerArm, role.side);
    if (role.part == Part::UpperLeg) lower = body.bone(Part::LowerLeg, role.side);
    if (lower == kNoBone) return {-own.yaw, own.pitch};
    return {-own.yaw,
            role.part == Part::UpperLeg ? Vec3(-body.rest.axes[lower].pitch) : body.rest.axes[lower].pitch};
}

bool hangs_from_a_limb(const Body& body, BoneIndex bone) {
    while (bone != kNoBone && !body.roles[bone]) bone = body.skeleton().parent(bone);
    return bone != kNoBone && body.roles[bone]->part > Part::Shoulder;
}

/// Captures often end a hand in one stub, which says nothing of how it closes.
bool has_real_fingers(const Body& body, Side side) {
    return std::ranges::count_if(body.bones_by_role, [side](const auto& entry) {
               return entry.first.side == side && entry.first.part >= Part::Index1;
           }) > 1;
}

/// A finger that the source lacks goes with the nearest that it has.
std::optional<Role> role_to_follow(const Body& source, const Body& target, Role role) {
    if (is_finger(role.part) && !has_real_fingers(source, role.side) && has_real_fingers(target, role.side))
        return std::nullopt;
    if (source.bones_by_role.contains(role)) return role;
    if (role.part < Part::Index1) return std::nullopt;
    for (const int fingers_away : {-1, 1, -2, 2, -3, 3}) {
        const Role other{static_cast<Part>(static_cast<int>(role.part) + 3 * fingers_away), role.side};
        if (other.part >= Part::Index1 && source.bones_by_role.contains(other)) return other;
    }
    return std::nullopt;
}

}  // namespace

Retargeter::Retargeter(const Body& source, Upright upright, const Body& target, NeutralKind idle_hands)
    : source_(source),
      upright_(std::move(upright)),
      target_(target),
      target_upright_(upright_at_rest(target)),
      facing_(turn_about(CharacterSpace::up(),
                         signed_angle(upright_.forward, target.space.forward, CharacterSpace::up()))),
      namesakes_(pair_bones(target.skeleton(), source.skeleton())),
      same_skeleton_(rests_alike(source, target, namesakes_)),
      links_(target.skeleton().size()),
      unmoved_(target.skeleton().rest_pose()) {
    for (const auto& [role, bone] : target.bones_by_role) {
        if (is_finger(role.part)) unmoved_[bone] = target.neutral(idle_hands).pose[bone];
    }
    for (BoneIndex bone = 0; bone < target.skeleton().size(); ++bone) {
        const BoneIndex namesake = namesakes_[bone];
        const bool is_spare = namesake != kNoBone && !target.roles[bone] && !source.roles[namesake] &&
                              !target.skeleton()[bone].name.empty();
        // Below a limb whose rest differs, the same world turn would twist such a bone out of line.
        const bool follows_a_limb = hangs_from_a_limb(target, bone);
        if (is_spare && target.skeleton().is_posable(bone) && !follows_a_limb) link(bone, namesake);
    }
    link_roles();
    if (source.bone(Part::Hips) != kNoBone && target.bone(Part::Hips) != kNoBone) link_spine();
    link_creature();
}

bool Retargeter::has_anything_in_common() const {
    return same_skeleton_ || !stepping_legs_.empty() ||
           std::any_of(links_.begin(), links_.end(), [](const Link& link) { return link.source != kNoBone; });
}

bool Retargeter::follows(BoneIndex source) const {
    return same_skeleton_ ||
           std::any_of(
               links_.begin(), links_.end(),
               [source](const Link& link) { return link.source == source || link.next_source == source; }) ||
           std::ranges::any_of(stepping_legs_,
                               [source](const auto& legs) { return contains(legs.second->bones, source); });
}

void Retargeter::link(BoneIndex target, BoneIndex source, const Quat& alignment) {
    if (target != kNoBone && source != kNoBone)
        links_[target] = {.source = source,
                          .aligned = alignment * target_.skeleton().rest_world()[target].rotation};
}

Quat Retargeter::alignment_of(Role role, Role followed) const {
    if (role.part == Part::Foot || role.part == Part::Toe) {
        if (rests_in_mid_stride(source_)) return Quat::Identity();
        return turn_about(target_.space.forward, splay_of_foot(source_, role.side));
    }
    // The torso and collarbones lie differently in each rig by design, and at rest they all mean "upright".
    if (role.part <= Part::Shoulder) return Quat::Identity();
    const LimbBearing own = bearing_of(target_, role);
    const LimbBearing wanted = bearing_of(source_, followed);
    return turn_between(own.along, own.side, facing_ * wanted.along, facing_ * wanted.side);
}

void Retargeter::link_roles() {
    for (const auto& [role, bone] : target_.bones_by_role) {
        const BoneIndex source = source_.bone(role.part, role.side);
        if (source == kNoBone && role.part == Part::Hand &&
            source_.bone(Part::Index1, role.side) != kNoBone) {
            // Fingers that hang from a forearm tell how its hand would lie, and the target's must lie under
            // them.
            const anatomy::ArmFrames own = anatomy::arm_frames(target_, role.side);
            const anatomy::ArmFrames wanted = anatomy::arm_frames(source_, role.side);
            link(bone, source_.bone(Part::LowerArm, role.side),
                 turn_between(own.hand_along, own.palm, facing_ * wanted.hand_along, facing_ * wanted.palm));
        }
        const std::optional<Role> followed = role_to_follow(source_, target_, role);
        if (!followed) continue;
        link(bone, source_.bones_by_role.at(*followed), alignment_of(role, *followed));
        links_[bone].travels = role.part == Part::Root || role.part == Part::Hips;
    }
}

/// Spreads the source's bend along the target's bones, however many each has.
void Retargeter::link_spine() {
    std::vector<BoneIndex> from = source_.spine;
    // In some captures the neck is the whole trunk, and carries the arms.
    const BoneIndex neck = source_.bone(Part::Neck);
    if (neck != kNoBone && !source_.arms.empty() && source_.skeleton().carries(neck, source_.arms[0].upper))
        from.push_back(neck);
    from.insert(from.begin(), source_.bone(Part::Hips));
    const std::vector<BoneIndex>& onto = target_.spine;
    for (std::size_t i = 0; i < onto.size(); ++i) {
        const double place =
            static_cast<double>((i + 1) * (from.size() - 1)) / static_cast<double>(onto.size());
        const auto below = static_cast<std::size_t>(place);
        link(onto[i], from[below]);
        if (place > static_cast<double>(below)) {
            links_[onto[i]].next_source = from[below + 1];
            links_[onto[i]].toward_next = place - static_cast<double>(below);
        }
    }
}

Quat Retargeter::turn_from_upright(const PoseView& source, BoneIndex bone) const {
    return turn_from_rest(source, bone) * upright_.turns[bone].conjugate();
}

Pose Retargeter::apply(const Pose& source_pose, BoneIndex last) const {
    const Skeleton& skeleton = target_.skeleton();
    Pose pose = unmoved_;
    if (same_skeleton_) {
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (namesakes_[bone] != kNoBone && skeleton.is_posable(bone))
                pose[bone] = source_pose[namesakes_[bone]];
        }
        return pose;
    }
    const PoseView source(source_.skeleton(), source_pose);
    PoseEditor target(skeleton, pose);
    for (BoneIndex bone = 0; bone < skeleton.size() && bone <= last; ++bone) {
        const Link& link = links_[bone];
        if (link.source == kNoBone) continue;
        Quat turn = turn_from_upright(source, link.source);
        if (link.next_source != kNoBone)
            turn = slerp(turn, turn_from_upright(source, link.next_source), link.toward_next);
        target.set_world_rotation(bone, facing_ * turn * facing_.conjugate() * link.aligned);
        if (!link.travels) continue;
        Vec3 travel =
            facing_ * (source.position(link.source) - source_.skeleton().rest_position(link.source));
        const bool is_hips = link.source == source_.bone(Part::Hips);
        if (is_hips) travel.y() -= upright_.hips_rise;
        travel *= target_upright_.hip_height / upright_.hip_height;
        if (is_hips) travel.y() += target_upright_.hips_rise;
        target.move(bone, skeleton.rest_position(bone) + travel - target.position(bone));
    }
    if (!stepping_legs_.empty() && stepping_legs_.front().first->upper <= last) place_feet(source, target);
    for (const TwistBone& twist : target_.twist_bones) {
        if (twist.bone <= last) turn_twist_bone(twist, twist_share(twist, target), target);
    }
    return pose;
}

}  // namespace animspec
