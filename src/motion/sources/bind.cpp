#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

std::optional<Source> bind_kind(SourceBinder& sources, const SourceSpec& spec) {
    if (spec.reference) return bind_loaded_clip(sources, spec);
    if (!spec.clip.empty()) return sources.bind(spec.clip.front());
    if (!spec.blend.empty()) return bind_blend(sources, spec);
    if (!spec.sequence.empty()) return bind_sequence(sources, spec);
    if (!spec.states.empty()) return bind_states(sources, spec);
    return std::nullopt;  // Decoding has said what is wrong with it.
}

std::vector<BoneIndex> masked_bones(Binder& binder, const OverlaySpec& spec) {
    const Skeleton& skeleton = binder.body.skeleton();
    std::vector<bool> inside(skeleton.size(), !spec.mask);
    for (const Name& name : spec.mask.value_or(std::vector<Name>{})) {
        if (const auto bone = binder.exact_bone(name))
            std::fill(inside.begin() + *bone, inside.begin() + skeleton.subtree_end(*bone), true);
    }
    std::vector<BoneIndex> bones;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (inside[bone]) bones.push_back(bone);
    }
    return bones;
}

void bind_overlay(SourceBinder& sources, const OverlaySpec& spec) {
    sources.is_added = !spec.replaces;
    std::optional<Source> source = sources.bind(spec.source);
    const std::optional<KeyCurve<1>> weight = spec.weight_parameter
                                                  ? sources.parameter(*spec.weight_parameter)
                                                  : KeyCurve<1>::constant({spec.weight});
    std::vector<BoneIndex> bones = masked_bones(sources.binder, spec);
    if (spec.replaces && spec.from_first_frame) {
        sources.binder.diagnostics.add(Code::KeyNotUsed, (spec.origin / "reference").key(),
                                       "an overlay that replaces has no reference");
    }
    const bool has_face =
        !spec.mask || std::binary_search(bones.begin(), bones.end(), sources.binder.body.bone(Part::Head));
    if (source && source->is_only_a_face) bones.clear();
    if (source && weight)
        sources.binder.overlays.push_back(
            {std::move(*source), spec.replaces, spec.from_first_frame, std::move(bones), *weight, has_face});
}

}  // namespace

std::optional<Source> SourceBinder::bind(const SourceSpec& spec) {
    std::optional<Source> source = bind_kind(*this, spec);
    if (!source) return source;
    return edited(binder, spec, std::move(*source));
}

std::optional<KeyCurve<1>> SourceBinder::parameter(const Name& name) {
    const std::optional<std::size_t> index = parameter_names_.index_of(name.value);
    if (!index) {
        if (const auto meant = parameter_names_.nearest(name.value)) used_parameters_.insert(*meant);
        binder.diagnostics.add(
            Code::InvalidValue, name.origin, "there is no parameter " + in_quotes(name.value),
            parameter_names_.empty() ? "give it a value under \"parameters\""
                                     : parameter_names_.help_for(name.value, "the parameters"));
        return std::nullopt;
    }
    used_parameters_.insert(name.value);
    std::vector<KeyCurve<1>::Key> keys;
    for (const ParameterSpec::Key& key : binder.spec.parameters[*index].value.keys)
        keys.push_back(
            {key.frame, {key.value.number}, {key.value.is_flag ? Easing::Constant : Easing::Linear}});
    std::stable_sort(keys.begin(), keys.end(),
                     [](const auto& a, const auto& b) { return a.frame < b.frame; });
    return keys.empty() ? std::nullopt : std::optional(KeyCurve<1>(std::move(keys)));
}

void SourceBinder::note_unused_parameters() {
    for (const auto& [name, written] : binder.spec.parameters) {
        if (used_parameters_.contains(name.value) || codec::is_remark(name.value)) continue;
        binder.diagnostics.add(
            Code::KeyNotUsed, name.origin,
            "no blend, transition or overlay reads the parameter " + in_quotes(name.value));
    }
}

void inherit(Source& whole, const Source& part) {
    whole.may_snap = whole.may_snap || part.may_snap;
    // The root comes before the pelvis, and carries that too.
    if (whole.carrier == kNoBone || (part.carrier != kNoBone && part.carrier < whole.carrier))
        whole.carrier = part.carrier;
}

void bind_sources(Binder& binder, const ClipLoader& loader) {
    SourceBinder sources(binder, loader);
    if (binder.spec.source) binder.source = sources.bind(*binder.spec.source);
    binder.program.plays_a_source = binder.source.has_value();
    for (const OverlaySpec& overlay : binder.spec.overlays) bind_overlay(sources, overlay);
    sources.note_unused_parameters();
}

}  // namespace animspec
