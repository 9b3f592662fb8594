#include "compile/rig_settings.hpp"

#include <algorithm>

#include "motion/bind.hpp"

namespace animspec {
namespace {

bool is_for_rig(const RigSettings& settings, const RigAddress& address) {
    if (!address.builtin.empty()) return settings.path == address.label();
    return is_same_file(settings.path, address.path);
}

/// Checked as part of a spec is, so that mistakes read the same.
RigOverrides bind_at(const SourceSpan& span, const Spec& spec, const Skeleton& skeleton,
                     Diagnostics& diagnostics) {
    Diagnostics found;
    RigOverrides bound = bind_overrides(spec, skeleton, found);
    for (Diagnostic& item : found.items()) {
        item.origin = {};
        item.span = span;
    }
    diagnostics.append(found);
    return bound;
}

RigOverrides bind_mapping(const RigSettings::Mapping& mapping, const Skeleton& skeleton,
                          Diagnostics& diagnostics) {
    const Origin origin = Origin() / mapping.role;
    Spec spec;
    spec.bone_map.push_back({{mapping.role, origin}, {mapping.bone, origin}});
    return bind_at(mapping.span, spec, skeleton, diagnostics);
}

}  // namespace

void inherit_overrides(const RigOverrides& outer, RigOverrides& own) {
    const std::map<Role, BoneIndex> stated = own.roles;
    for (const auto& entry : outer.roles) {
        const auto takes_bone = [&entry](const auto& other) { return other.second == entry.second; };
        if (std::ranges::none_of(stated, takes_bone)) own.roles.insert(entry);
    }
    if (!own.forward) own.forward = outer.forward;
    for (const auto kind : {&RigOverrides::legs, &RigOverrides::tails, &RigOverrides::wings}) {
        if (!(own.*kind)) own.*kind = outer.*kind;
    }
    if (!own.jaw) own.jaw = outer.jaw;
}

void apply_rig_settings(const std::vector<RigSettings>& settings, const RigAddress& address,
                        const Skeleton& skeleton, RigOverrides& overrides, Diagnostics& diagnostics) {
    RigOverrides of_project;
    for (const RigSettings& rig : settings) {
        if (!is_for_rig(rig, address)) continue;
        if (rig.forward && !of_project.forward) of_project.forward = Vec3(rig.forward->data());
        for (const RigSettings::Mapping& mapping : rig.bone_map)
            of_project.roles.merge(bind_mapping(mapping, skeleton, diagnostics).roles);
        Spec spec;
        spec.anatomy = rig.anatomy;
        inherit_overrides(bind_at(rig.anatomy_span, spec, skeleton, diagnostics), of_project);
    }
    inherit_overrides(of_project, overrides);
}

}  // namespace animspec
