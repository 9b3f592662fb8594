#include "compile/source_loader.hpp"

#include <cstdint>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "compile/props.hpp"
#include "export/additive.hpp"
#include "export/extras.hpp"
#include "export/morph_keys.hpp"
#include "export/reduce.hpp"
#include "motion/bind.hpp"
#include "physics/simulate.hpp"

namespace animspec {
namespace {

constexpr std::size_t kDeepestSource = 64;

/// A spec as other specs see it, or why it could not be baked.
struct BakedSource {
    Animation animation;
    Diagnostics diagnostics;
};

/// Part of a cache key. The workspace keeps all such objects, so no address is used twice.
std::string identity_of(const void* object) {
    return std::to_string(reinterpret_cast<std::uintptr_t>(object)) + " ";
}

/// Passes on the errors of another file, which have their places. Returns whether there were any.
bool pass_on_errors(const Diagnostics& found, Diagnostics& diagnostics) {
    for (Diagnostic item : found.items()) {
        if (item.severity != Severity::Error) continue;
        item.origin = {};
        diagnostics.add(std::move(item));
    }
    return found.has_errors();
}

std::size_t clip_of_file(const Name& written, const ClipReference& reference, const LoadedRig& file) {
    const auto moves = [&file](std::size_t index) {
        return !file.clip(index).channels.empty() || !file.clip(index).morphs.empty();
    };
    const auto names = collect<std::string>(file.clips(), &gltf::ClipHeading::name);
    // Exporters leave an empty take beside the real one.
    std::vector<std::size_t> moving;
    for (std::size_t index = 0; !reference.clip && index < names.size(); ++index) {
        if (moves(index)) moving.push_back(index);
    }
    if (moving.size() == 1) return moving[0];
    const std::size_t index = choose_clip(written, reference, names);
    if (moves(index)) return index;
    throw Failure({Code::InvalidValue, "the clip " + in_quotes(names[index]) + " moves no bone and no morph",
                   "a source needs tracks of rotation, translation, scale or weights", written.origin});
}

BakedSource bake_as_source(const Spec& spec, const Program& program) {
    BakedSource result;
    Baked baked = bake(program, result.diagnostics);
    Clip& clip = baked.clip;
    if (result.diagnostics.has_errors()) return result;
    const Skeleton& skeleton = program.body->nodes();
    if (program.additive)
        clip =
            difference_on(program.skeleton().rest_pose(), additive_reference(program, clip), program, clip);
    const Value extras = extras_of(spec, program, baked);
    clip = program.body->to_nodes(std::move(clip));
    ChannelSet channels = moving_channels(skeleton, clip);
    // A clip that moves nothing still has a length.
    if (channels.empty() && clip.morphs().empty()) channels.add(0, Channel::Rotation);
    result.animation = {spec.name.value, reduce(skeleton, clip, channels, {0}), extras,
                        reduce_morphs(program.body->morphs(), clip, clip.morphs(), {0})};
    return result;
}

}  // namespace

Program SourceLoader::bind_clip(const Spec& spec, const Path& spec_path, const AnimatedRig& rig,
                                Diagnostics& diagnostics) {
    prop_files_.clear();
    return bind_link(spec, spec_path, rig, diagnostics).program;
}

SourceLoader::Bound SourceLoader::bind_link(const Spec& spec, const Path& spec_path, const AnimatedRig& rig,
                                            Diagnostics& diagnostics) {
    Bound bound;
    const std::size_t depth = chain_.size();
    chain_.push_back({spec_path, spec.name.value});
    bound.program = animspec::bind(
        spec, *rig.rig, diagnostics,
        [&](const Name& written) {
            std::optional<LoadedClip> clip;
            capture_failure({}, diagnostics, [&] {
                clip = load({written, find_clip_reference(written, spec_path, reads_), rig, diagnostics});
            });
            chain_.resize(depth + 1);  // A failure may have left links behind.
            if (!clip) ++failures_;
            if (clip)
                bound.inputs.append(identity_of(clip->body.get())).append(identity_of(clip->animation.get()));
            return clip;
        },
        physics::simulate, [&](const Name& file) { return load_prop(file, spec_path, diagnostics); });
    chain_.pop_back();
    return bound;
}

std::optional<Eigen::AlignedBox3d> SourceLoader::load_prop(const Name& file, const Path& spec_path,
                                                           Diagnostics& diagnostics) {
    std::optional<Eigen::AlignedBox3d> box;
    capture_failure({}, diagnostics, [&] {
        const auto model = load_prop_file(file, spec_path, options_.limits, workspace_, reads_, diagnostics);
        if (!model) return;
        box = model->box_as_a_prop();
        if (chain_.size() == 1) prop_files_.emplace(file.value, *model);
    });
    return box;
}

std::optional<LoadedClip> SourceLoader::load(const Request& request) {
    const std::optional<Path>& file = request.reference.file;
    if (file && extension_of(*file) == ".py") return load_from_spec(request);
    if (file && !is_same_file(*file, request.target.file->address.path)) return load_from_file(request);
    if (file) reads_.look_at(*file);
    return LoadedClip{nullptr, clip_in(*request.target.file, request)};
}

std::shared_ptr<const Animation> SourceLoader::clip_in(const LoadedRig& file, const Request& request) {
    const std::size_t index = clip_of_file(request.written, request.reference, file);
    played_.push_back({file.address.path, file.clips()[index].name});
    return file.analyses->get<Animation>(std::to_string(index),
                                         [&] { return file.document->read_clip(index); });
}

std::optional<LoadedClip> SourceLoader::load_from_file(const Request& request) {
    const RigAddress address{.path = *request.reference.file};
    Diagnostics found;
    const auto file = load_rig(address, options_.limits, workspace_, reads_, found);
    RigOverrides overrides;
    if (file->document)
        apply_rig_settings(options_.rigs, address, file->document->model().skeleton, overrides, found);
    if (pass_on_errors(found, request.diagnostics) || !file->document) return std::nullopt;
    auto animation = clip_in(*file, request);
    return LoadedClip{file->analysed(overrides), std::move(animation)};
}

std::optional<LoadedClip> SourceLoader::load_from_spec(const Request& request) {
    const auto file = load_spec_file(*request.reference.file, options_.limits, workspace_, reads_);
    if (pass_on_errors(file->diagnostics, request.diagnostics)) return std::nullopt;
    const auto names = collect<std::string>(file->specs, [](const Spec& spec) { return spec.name.value; });
    const Spec& spec = file->specs[choose_clip(request.written, request.reference, names)];
    check_chain({file->source.path, spec.name.value}, request.written.origin);

    const std::pair key{&spec, request.target.rig.get()};
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    Diagnostics found;
    std::optional<LoadedClip> clip;
    capture_failure({}, found, [&] { clip = bake_spec(*file, spec, request.target, found); });
    std::erase_if(found.items(), [](const Diagnostic& item) { return item.severity != Severity::Error; });
    script::locate(file->source, found);
    pass_on_errors(found, request.diagnostics);
    return known_[key] = clip;
}

std::optional<LoadedClip> SourceLoader::bake_spec(const SpecFile& file, const Spec& written,
                                                  const AnimatedRig& target, Diagnostics& diagnostics) {
    Spec spec = written;
    choose_conventions(options_, spec);
    const std::optional<AnimatedRig> rig = rig_for(file, spec, target, diagnostics);
    if (!rig) return std::nullopt;
    const int failures_before = failures_;
    const Bound bound = bind_link(spec, file.source.path, *rig, diagnostics);
    if (diagnostics.has_errors() || failures_ != failures_before) return std::nullopt;

    const std::string key = identity_of(&written) + identity_of(rig->rig.get()) + bound.inputs +
                            (spec.conventions.axes == Axes::Local ? "local " : "") +
                            (bound.program.neutral_kind == NeutralKind::Rest ? "rest" : "");
    const auto baked =
        workspace_.cache().get<BakedSource>(key, [&] { return bake_as_source(spec, bound.program); });
    diagnostics.append(baked->diagnostics);
    if (diagnostics.has_errors()) return std::nullopt;
    return LoadedClip{rig->file == target.file ? nullptr : rig->rig,
                      std::shared_ptr<const Animation>(baked, &baked->animation),
                      bound.program.additive ? NeutralKind::Rest : bound.program.neutral_kind};
}

std::optional<AnimatedRig> SourceLoader::rig_for(const SpecFile& file, const Spec& spec,
                                                 const AnimatedRig& target, Diagnostics& diagnostics) {
    const std::optional<RigAddress> own = rig_of_clips(file.specs, file.source.path, reads_);
    AnimatedRig rig{target.file};
    // The target may have come from memory, and differ from the file that it stands for.
    if (own && !is_same_rig(*own, target.file->address)) {
        rig.file = load_rig(*own, options_.limits, workspace_, reads_, diagnostics);
    } else if (own && own->builtin.empty()) {
        reads_.look_at(own->path);
    }
    if (!rig.file->document) return std::nullopt;
    const Skeleton& skeleton = rig.file->document->model().skeleton;
    rig.overrides = bind_overrides(spec, skeleton, diagnostics);
    if (own) {
        apply_rig_settings(options_.rigs, *own, skeleton, rig.overrides, diagnostics);
    } else {
        inherit_overrides(target.overrides, rig.overrides);
    }
    rig.rig = rig.file->analysed(rig.overrides);
    return rig;
}

void SourceLoader::check_chain(const Link& next, const Origin& origin) const {
    const auto is_next = [&next](const Link& link) {
        return link.clip == next.clip && is_same_file(link.path, next.path);
    };
    const auto first = std::ranges::find_if(chain_, is_next);
    if (first != chain_.end()) {
        std::vector<std::string> steps;
        for (auto link = first; link != chain_.end(); ++link) {
            steps.push_back(printable(shortest_spelling(link->path).string()));
            if (link->clip != clip_name_of(link->path))
                steps.back().append("#").append(printable(link->clip));
        }
        steps.push_back(steps.front());
        throw Failure({Code::InvalidValue, "these sources form a cycle: " + join(steps, " -> "),
                       "a clip cannot be made from itself", origin});
    }
    if (chain_.size() > kDeepestSource) {
        throw Failure({Code::LimitExceeded,
                       "sources are nested more than " + std::to_string(kDeepestSource) + " specs deep",
                       "compile one of them, and name its GLB file as the source", origin});
    }
}

}  // namespace animspec
