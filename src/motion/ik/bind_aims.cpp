#include "motion/ik/binding.hpp"

namespace animspec {
namespace {

bool has_a_face(const Binder& binder, const AimSpec& spec, BoneIndex bone) {
    const auto& role = binder.body.roles[bone];
    const bool is_body =
        role && (is_torso(role->part) || role->part == Part::Eye || role->part == Part::Root);
    return spec.faces_forward || (is_body && !(binder.has_local_axes() && spec.aim_axis));
}

/// Axes in the parent's space: it looks along roll, nods about pitch and turns about yaw.
void choose_axes(Binder& binder, const AimSpec& spec, Aim& aim) {
    const Body& body = binder.body;
    const Skeleton& skeleton = body.skeleton();
    const PoseView neutral = binder.program.neutral_view();
    const Quat inward = neutral.parent_world(aim.bone).rotation.conjugate();
    const TurnAxes& own = binder.program.bases[aim.bone].axes;
    Vec3 forward = inward * body.space.forward;
    Vec3 up = inward * CharacterSpace::up();
    if (!has_a_face(binder, spec, aim.bone)) {
        const SignedAxis axis = spec.aim_axis.value_or(SignedAxis{1});
        const std::optional<Vec3> tip = body.tip(aim.bone);
        forward = axis_at(own, axis.index);
        // A limb's yaw axis points back up the bone, but whoever aims its Y means the bone itself.
        if (tip &&
            (!spec.aim_axis || (axis.index == 1 && body.roles[aim.bone] && !binder.has_local_axes()))) {
            const Vec3 far_end =
                neutral.world(aim.bone).point_to_world(skeleton.rest_world()[aim.bone].point_to_local(*tip));
            forward = inward * direction_or(far_end - neutral.position(aim.bone), body.space.forward);
        }
        forward *= axis.sign;
        if (spec.up_axis) aim.upright = spec.up_axis->value.sign * axis_at(own, spec.up_axis->value.index);
        if (aim.upright && std::abs(aim.upright->dot(forward)) > 0.99) {
            binder.diagnostics.add(Code::InvalidValue, spec.up_axis->origin,
                                   "the up axis cannot be the axis that aims", "choose one of the other two");
        }
        // A bone that stands upright leans back to look up, and one that hangs swings forward.
        if (std::abs(forward.dot(up)) > 0.9) up = inward * body.space.forward * -forward.dot(up);
        up = direction_or(across(up, forward), any_perpendicular(forward));
    }
    aim.axes = {up.cross(forward), up, forward};
}

/// A `clamp` overrules the joint's range about the axes that it names. A preset's only narrows it.
void choose_range(const Binder& binder, const AimSpec& spec, Aim& aim) {
    const JointRange* joint = range_of(binder.body, aim.bone);
    if (joint == nullptr) return;
    const bool is_clamped = spec.clamp.pitch || spec.clamp.yaw || spec.clamp.roll;
    if (!is_clamped || spec.faces_forward) aim.range = joint;
    const bool has_face = has_a_face(binder, spec, aim.bone);
    aim.swings = !is_clamped && !has_face && !aim.upright;
    if (!has_face) return;
    // One that takes a share of the turn may look as far round as that share allows.
    const AngleLimits own = range_about(binder.body, *joint, binder.program.neutral().pose, aim.axes);
    for (const int axis : {0, 1}) {
        if (aim.limits.bounds(axis)) continue;
        aim.limits.low[axis] = own.low[axis] / std::max(aim.influence, 0.01);
        aim.limits.high[axis] = own.high[axis] / std::max(aim.influence, 0.01);
    }
}

std::optional<Target> fixed_target_of(Binder& binder, const AimSpec& spec, const Name& name) {
    if (spec.target.at_position)
        return fixed_target(binder.world_vector(*spec.target.at_position), kNoBone, spec.origin);
    const BoneMatch& bone = binder.match(name.value);
    if (bone.kind != BoneMatch::Kind::Found) return std::nullopt;
    return fixed_target(Vec3::Zero(), bone.bone, name.origin);
}

std::optional<Target> target_of(Binder& binder, const AimSpec& spec, TargetTable& targets) {
    const Name name = spec.target.name.value_or(Name{"look_target", spec.origin});
    std::optional<Target> keyed = targets.claim(name.value);
    if (keyed && !keyed->paths.empty()) return keyed;
    std::optional<Target> fixed = fixed_target_of(binder, spec, name);
    if (keyed && fixed) {
        // Keys with no location only fade the aim.
        keyed->paths = std::move(fixed->paths);
        return keyed;
    }
    if (!fixed && (keyed || spec.target.name)) {
        binder.diagnostics.add(Code::KeyNotUsed, name.origin,
                               keyed ? "no key of this target has a location, so nothing aims at it"
                                     : "no phase keys this target and it is no bone, so nothing aims at it",
                               "key it in a phase's \"look_targets\"");
    }
    return fixed;
}

}  // namespace

void bind_aims(Binder& binder, TargetTable& targets) {
    for (const AimSpec& spec : plan_aims(binder)) {
        std::optional<Target> target = target_of(binder, spec, targets);
        const std::optional<BoneIndex> bone = binder.exact_bone(spec.bone);
        if (!bone || !target) continue;
        Aim aim{.bone = *bone,
                .target = std::move(*target),
                .limits = binder.limits(*bone, spec.clamp),
                .influence = spec.influence};
        aim.target.rest = binder.program.neutral().world[*bone].position;
        choose_axes(binder, spec, aim);
        choose_range(binder, spec, aim);
        binder.program.rigging.drivers.emplace_back(std::move(aim));
    }
}

}  // namespace animspec
