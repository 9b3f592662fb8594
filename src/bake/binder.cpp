#include "bake/binder.hpp"

#include "animspec/base/text.hpp"

namespace animspec {

Binder::Binder(const Spec& bound_spec, const Rig& bound_rig, Diagnostics& sink)
    : spec(bound_spec),
      rig(bound_rig),
      diagnostics(sink),
      length_scale_(rig.hip_height / spec.conventions.hip_height.value_or(rig.hip_height)) {}

std::optional<BoundBone> Binder::bone(const Name& name) {
    auto known = matches_.find(name.value);
    if (known == matches_.end()) known = matches_.emplace(name.value, find_bone(rig, name.value)).first;
    const BoneMatch& match = known->second;
    if (match.kind == BoneMatch::Kind::Found) return BoundBone{match.bone};
    if (match.kind != BoneMatch::Kind::MissingRole) {
        diagnostics.add(Code::UnknownBone, name.origin, match.message, match.help);
        return std::nullopt;
    }
    if (missing_roles_.insert(*match.role).second)
        diagnostics.add(Code::BoneMissingOnRig, name.origin, match.message, match.help);
    if (match.bone == kNoBone) return std::nullopt;
    return BoundBone{match.bone, match.role};
}

double Binder::pitch_sign(BoneIndex bone) const {
    const auto& role = rig.roles[bone];
    const bool flexes = role && (role->part == Part::LowerArm || role->part == Part::LowerLeg);
    return flexes && spec.conventions.negative_flexion ? -1 : 1;
}

}  // namespace animspec
