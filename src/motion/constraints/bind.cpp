#include "base/text.hpp"
#include "motion/binder.hpp"

namespace animspec {
namespace {

/// A hinge, and a bone that stays in a plane, both turn about one axis alone.
void keep_one_axis(const Binder& binder, const ConstraintSpec& spec, Constraint& constraint) {
    const AngleLimits written = constraint.limits;
    const int axis = spec.normal ? 0 : spec.axis.index;
    constraint.limits = {Vec3::Zero(), Vec3::Zero()};
    constraint.limits.low[axis] = spec.axis.sign > 0 ? written.low[axis] : -written.high[axis];
    constraint.limits.high[axis] = spec.axis.sign > 0 ? written.high[axis] : -written.low[axis];
    if (!spec.normal) return;
    const PoseView neutral = binder.program.neutral_view();
    constraint.axes = axes_around(neutral.parent_world(constraint.bone).rotation.conjugate() *
                                  binder.world_vector(*spec.normal).normalized());
}

/// Pitch, yaw and roll in radians.
Vec3 rest_angles_of(const Binder& binder, const ConstraintSpec& spec, BoneIndex bone) {
    if (!spec.rest_pose)
        return to_radians(spec.rest_angles).cwiseProduct(Vec3(binder.pitch_sign(bone), 1, 1));
    const auto& entries = binder.poses.at(spec.rest_pose->value).entries;
    const auto entry = entries.find({bone});
    return entry == entries.end() ? Vec3::Zero() : Vec3(entry->second.numbers.data());
}

Constraint bind_constraint(const Binder& binder, const ConstraintSpec& spec, BoneIndex bone) {
    Constraint constraint{bone, binder.program.bases[bone].axes};
    if (spec.type == ConstraintType::Soft) {
        constraint.stiffness = spec.stiffness;
        constraint.rest_turn = turn_of(constraint.axes, rest_angles_of(binder, spec, bone));
        return constraint;
    }
    constraint.limits = binder.limits(bone, spec.limits);
    if (spec.type != ConstraintType::Ball) keep_one_axis(binder, spec, constraint);
    return constraint;
}

void bind_twist(Binder& binder, const TwistSpec& spec) {
    const std::optional<BoneIndex> source = binder.exact_bone(spec.source);
    const std::optional<BoneIndex> target = binder.exact_bone(*spec.target);
    if (!source || !target) return;
    if (source == target) {
        binder.diagnostics.add(Code::InvalidValue, spec.target->origin,
                               in_quotes(spec.target->value) + " cannot take its own twist");
        return;
    }
    // The source's axis serves for both, since a twist bone's own axes may lie any way.
    const Neutral& neutral = binder.program.neutral();
    const Vec3 own_axis = neutral.pose[*source].rotation.conjugate() *
                          axis_at(binder.program.bases[*source].axes, spec.axis.index);
    const Vec3 target_axis =
        neutral.world[*target].rotation.conjugate() * (neutral.world[*source].rotation * own_axis);
    binder.program.rigging.twists.push_back(
        {*source, *target, own_axis, target_axis, spec.influence * spec.axis.sign});
}

}  // namespace

void bind_constraints(Binder& binder) {
    for (const ConstraintSpec& spec : binder.spec.rig_setup.constraints) {
        if (const auto bone = binder.exact_bone(spec.bone))
            binder.program.rigging.constraints.push_back(bind_constraint(binder, spec, *bone));
    }
    for (const TwistSpec& spec : binder.spec.rig_setup.twists) bind_twist(binder, spec);
}

}  // namespace animspec
