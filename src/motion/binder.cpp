#include "motion/binder.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// A name that `bone_map` gives to a bone means that bone, even if the rig has another of that name.
bool is_mapped(const Spec& spec, const Body& body, const std::string& name) {
    if (std::none_of(spec.bone_map.begin(), spec.bone_map.end(),
                     [&name](const auto& entry) { return entry.name.value == name; }))
        return false;
    const std::optional<Role> role = role_named(name);
    return role && body.bones_by_role.contains(*role);
}

/// "Tail" and "WingL" are all of it, even where the first bone has that name.
std::optional<BoneMatch> whole_appendage(const Binder& binder, const std::string& name) {
    if (binder.has_local_axes() || (name != "Tail" && name != "WingL" && name != "WingR"))
        return std::nullopt;
    const std::optional<BoneMatch> match = find_appendage(binder.body, name);
    return match && match->kind == BoneMatch::Kind::Found ? match : std::nullopt;
}

}  // namespace

Binder::Binder(const Spec& bound_spec, const Body& bound_body, Diagnostics& sink)
    : spec(bound_spec),
      body(bound_body),
      diagnostics(sink),
      length_scale_(body.hip_height / spec.conventions.hip_height.value_or(body.hip_height)) {}

const BoneMatch& Binder::match(const std::string& name) {
    const auto [entry, is_new] = matches_.try_emplace(name);
    BoneMatch& found = entry->second;
    if (!is_new) return found;
    const std::optional<Role> standard = role_with_standard_name(name);
    if (is_mapped(spec, body, name) ||
        (names_mean_roles && standard && body.bones_by_role.contains(*standard))) {
        found = {BoneMatch::Kind::Found, body.bones_by_role.at(*role_named(name)), role_named(name)};
    } else if (const auto whole = whole_appendage(*this, name)) {
        found = *whole;
    } else {
        found = find_bone(body, name);
    }
    if (found.kind != BoneMatch::Kind::Found) return found;
    const bool is_literal = body.skeleton()[found.bone].name == name || name.starts_with('#');
    met_a_name_of_the_rig |= is_literal && !standard;
    met_a_doubtful_role |= !is_literal && found.role && contains(body.doubtful_roles, *found.role);
    return found;
}

std::optional<BoundBone> Binder::bone(const Name& name) {
    if (contains(spec.conventions.optional_bones, name.value)) {
        const BoneMatch own = find_node(body.skeleton(), name.value);
        if (own.kind != BoneMatch::Kind::Found || body.roles[own.bone]) return std::nullopt;
    }
    const BoneMatch& match = this->match(name.value);
    if (match.kind == BoneMatch::Kind::Found) return BoundBone{match.bone};
    if (match.kind != BoneMatch::Kind::MissingRole) {
        diagnostics.add(Code::UnknownBone, name.origin, match.message, match.help);
        return std::nullopt;
    }
    if (missing_roles_.insert(match.message).second)
        diagnostics.add(Code::BoneMissingOnRig, name.origin, match.message, match.help);
    if (match.bone == kNoBone) return std::nullopt;
    return BoundBone{match.bone, match.role};
}

std::vector<BoneShare> Binder::shares(const Name& name) {
    const std::optional<BoundBone> first = bone(name);
    if (!first) return {};
    std::vector<BoneShare> found;
    for (const std::vector<BoneIndex>& chain : match(name.value).chains) {
        for (const BoneIndex link : chain)
            found.push_back({{.bone = link, .is_share = true}, 1 / static_cast<double>(chain.size())});
    }
    return found.empty() ? std::vector<BoneShare>{{*first}} : found;
}

std::optional<BoneIndex> Binder::exact_bone(const Name& name) {
    const std::optional<BoundBone> found = bone(name);
    if (!found || found->stands_in_for) return std::nullopt;
    return found->bone;
}

bool Binder::places_foot(std::size_t leg) const {
    const Chain* chain = program.rigging.chain_of_leg(leg);
    return steps || program.ground_contact || (chain != nullptr && chain->follows_target());
}

bool Binder::keeps_body_above_ground() const {
    return !program.additive && spec.ik_hints.avoids_body.value_or(retargets);
}

Vec3 Binder::world_vector(const Triple& written) const {
    const Vec3 vector = length_scale_ * to_vector(written);
    // Blender's world is the space of a character that faces -Z.
    return (has_local_axes() ? CharacterSpace{-Vec3::UnitZ()} : body.space).to_world(vector);
}

AngleLimits Binder::limits(BoneIndex bone, const LimitsSpec& written) const {
    AngleLimits limits;
    int axis = 0;
    for (const std::optional<Interval>& range : {written.pitch, written.yaw, written.roll}) {
        // With negative flexion, specs write a knee's range either way round, and mean the way it bends.
        const bool reversed = range && axis == 0 && pitch_sign(bone) < 0 && range->low + range->high < 0;
        if (range) limits.low[axis] = radians(reversed ? -range->high : range->low);
        if (range) limits.high[axis] = radians(reversed ? -range->low : range->high);
        ++axis;
    }
    return limits;
}

double Binder::pitch_sign(BoneIndex bone) const {
    const auto& role = body.roles[bone];
    const bool flexes = role && (role->part == Part::LowerArm || role->part == Part::LowerLeg);
    return flexes && spec.conventions.negative_flexion ? -1 : 1;
}

}  // namespace animspec
