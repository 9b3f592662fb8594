#include "preview/prepare.hpp"

#include <cmath>

#include "anim/resample.hpp"
#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "compile/output.hpp"
#include "compile/rig_settings.hpp"
#include "motion/bind.hpp"
#include "preview/picture/image.hpp"
#include "project/project.hpp"

namespace animspec {
namespace {

using preview::ClipNotes;

void add_warnings(const Diagnostics& diagnostics, const Origin& clip_origin, ClipNotes& notes) {
    // The clip's name is shown already, and room is short.
    const std::string naming = lint::naming_of_clip(notes.name);
    for (const Diagnostic& item : diagnostics.items()) {
        if (item.severity == Severity::Note || !clip_origin.holds(item.origin)) continue;
        preview::Mark mark{std::string(name_of(item.code)),
                           item.message.substr(item.message.starts_with(naming) ? naming.size() : 0)};
        if (item.fact) {
            mark.first_frame = item.fact->first_frame;
            mark.last_frame = item.fact->last_frame;
            if (!item.fact->other_bone.empty()) mark.bones = {item.fact->bone, item.fact->other_bone};
        }
        (item.fact ? notes.warnings : notes.remarks).push_back(std::move(mark));
    }
}

void add_contacts(const Body& body, const Contacts& contacts, ClipNotes& notes) {
    for (std::size_t leg = 0; leg < contacts.down.size(); ++leg) {
        for (const auto& [first, last] : contacts.stays_of(leg))
            notes.contacts.push_back({body.legs[leg].name, "is on the ground", first, last});
    }
}

/// What the file itself says about a clip.
ClipNotes notes_from_file(const gltf::ClipInfo& info, const Animation& animation, const Body& rig) {
    ClipNotes notes{.name = info.name,
                    .fps = frame_rate_of(animation),
                    .start_seconds = info.start_seconds,
                    .loop = loops(animation),
                    .ground = {.level = rig.ground}};
    notes.conventions.neutral = rig.usual_neutral();
    notes.last_frame = static_cast<int>(
        std::clamp(std::round((info.end_seconds - info.start_seconds) * notes.fps), 0.0, kMostBoneFrames));
    for (const Event& event : events_of(animation)) {
        const int frame = std::clamp(event.frame, 0, notes.last_frame);
        notes.events.push_back({event.name, {}, frame, frame});
    }
    return notes;
}

preview::TargetTrail trail_of(const CompiledClip& clip, const Target& target) {
    preview::TargetTrail trail{target.name};
    const Clip& baked = clip.baked.clip;
    PoseView pose(clip.rig->skeleton(), baked);
    for (int frame = 0; frame <= baked.last_frame(); ++frame) {
        pose.go_to({frame});
        trail.points.push_back(target_point(clip.program, target, pose, {frame}));
        trail.weights.push_back(std::clamp(target.controls.at({frame})[Target::kWeight], 0.0, 1.0));
    }
    return trail;
}

void add_notes_from_spec(const CompiledClip& clip, const Diagnostics& diagnostics, ClipNotes& notes) {
    notes.ground = clip.program.ground;
    notes.conventions = clip.spec.conventions;
    notes.conventions.neutral = clip.program.neutral_kind;
    add_contacts(*clip.rig, clip.baked.contacts, notes);
    notes.phases_arrive = clip.spec.conventions.pose_at == PoseAt::End;
    for (const PhaseSpec& phase : clip.spec.phases) {
        const std::string pose = phase.pose ? phase.pose->value : "";
        if (phase.name.empty() && pose.empty()) continue;
        notes.phases.push_back({phase.name.empty() ? pose : phase.name, pose, phase.first(), phase.last()});
    }
    if (clip.program.limp_after)
        notes.phases.push_back({"ragdoll", "", *clip.program.limp_after + 1, notes.last_frame});
    for (const Target* target : clip.program.rigging.targets()) {
        const auto same = [target](const preview::TargetTrail& trail) { return trail.name == target->name; };
        if (!target->paths.empty() && !target->name.empty() && std::ranges::none_of(notes.targets, same))
            notes.targets.push_back(trail_of(clip, *target));
    }
    add_warnings(diagnostics, clip.spec.origin, notes);
}

/// Reads the GLB back, so that the preview shows what was written. Its rig is read as `compilation` read it,
/// if there was one.
void describe_glb(std::string glb, const Path& path, const Compilation* compilation,
                  const CompileOptions& options, PreparedPreview& result) {
    const gltf::Document& document = result.document.emplace(gltf::Document::parse(glb, path));
    const Skeleton& skeleton = document.model().skeleton;
    RigOverrides overrides;
    if (compilation != nullptr) {
        Diagnostics reported_already;
        overrides = bind_overrides(compilation->clips.front().spec, skeleton, reported_already);
        apply_rig_settings(options.rigs, compilation->rig->address, skeleton, overrides, reported_already);
    } else {
        apply_rig_settings(options.rigs, {.path = path}, skeleton, overrides, result.diagnostics);
    }
    preview::Subject subject{path.filename().string(), document.decoded_glb().value_or(std::move(glb)),
                             std::make_shared<const Body>(recognise_body(document.model(), overrides))};
    for (const gltf::ClipInfo& info : document.clips())
        subject.clips.push_back(
            notes_from_file(info, document.read_clip(subject.clips.size()), *subject.rig));
    result.subject = std::move(subject);
}

std::size_t clip_named(const preview::Subject& subject, const std::string& name) {
    const auto names = collect<std::string>(subject.clips, &ClipNotes::name);
    if (contains(names, name)) return position_in(names, name);
    throw Failure(Code::InvalidValue, "there is no clip " + in_quotes(name),
                  names.empty() ? "this file has no clips" : suggest(name, names, "the clips"));
}

void prepare_spec(const Path& path, CompileOptions& options, PreparedPreview& result) {
    const Compilation compilation = compile_in_project(path, options);
    result.diagnostics = compilation.diagnostics;
    result.files_read = compilation.files_read;
    // Warnings are what a preview is wanted for, so a spec that is strict about them is still shown.
    if (compilation.diagnostics.has_errors()) return;
    // Bevy's bare differences are no poses, and would show a collapsed body.
    if (options.target == Engine::Bevy) options.target.reset();
    const auto [document, animations] = output_of({&compilation}, options);
    describe_glb(document.to_glb(animations, {options.mesh}), path, &compilation, options, result);
    preview::Subject& subject = *result.subject;
    for (std::size_t i = 0; i < compilation.clips.size(); ++i) {
        add_notes_from_spec(compilation.clips[i], compilation.diagnostics,
                            subject.clips[clip_named(subject, animations[i].name)]);
    }
    subject.chosen_clip = clip_named(subject, animations.front().name);
}

/// Applies the nearest project to `options`, as `validate` does for a clip.
void prepare_file(const Path& path, CompileOptions& options, PreparedPreview& result) {
    ReadLog reads(options.hash_files);
    apply_nearest_project(path, options, reads, result.diagnostics);
    const auto document = load_rig(path.string(), options.limits, result.diagnostics, &reads);
    result.files_read = reads.files();
    if (document) describe_glb(document->to_glb({}), path, nullptr, options, result);
}

/// Marks and reports what the motion rules find in a clip that no spec stands behind.
void judge_clip(const Path& path, const CompileOptions& options, std::size_t index, PreparedPreview& result) {
    preview::Subject& subject = *result.subject;
    Diagnostics found;
    Diagnostics too_long_to_judge;  // Such a clip is still shown.
    capture_failure({}, too_long_to_judge, [&] {
        const lint::Measurements measured =
            lint::check_clip(*subject.rig, result.document->read_clip(index), options.thresholds, found);
        add_contacts(*subject.rig, measured.contacts, subject.clips[index]);
    });
    apply_levels(options.levels, found);
    add_warnings(found, {}, subject.clips[index]);
    for (Diagnostic& item : found.items()) {
        if (item.severity == Severity::Note) continue;
        item.severity = Severity::Warning;  // An error would withhold the picture that shows it.
        item.span.file = path.string();
        result.diagnostics.add(item);
    }
}

}  // namespace

PreparedPreview prepare_preview(const Path& path, const CompileOptions& options,
                                const std::optional<std::string>& clip, Judged judged) {
    PreparedPreview result;
    CompileOptions in_project = options;
    const bool is_spec = extension_of(path) == ".py";
    capture_failure(path, result.diagnostics, [&] {
        (is_spec ? prepare_spec : prepare_file)(path, in_project, result);
        if (result.subject && clip) result.subject->chosen_clip = clip_named(*result.subject, *clip);
        for (std::size_t index = 0; result.subject && !is_spec && index < result.subject->clips.size();
             ++index) {
            if (judged == Judged::EveryClip || index == result.subject->chosen_clip)
                judge_clip(path, in_project, index, result);
        }
    });
    if (result.diagnostics.has_errors()) result.subject.reset();
    return result;
}

bool is_own_preview(const Path& path) {
    constexpr std::size_t kPastGifPalette = 1024;
    const std::string start = read_start(path, kPastGifPalette);
    if (start.starts_with("\x89PNG") || start.starts_with("GIF89a"))
        return start.find(preview::kPictureSignature) != std::string::npos;
    return start.starts_with("<!doctype html>") && start.find("<title>animspec</title>") != std::string::npos;
}

}  // namespace animspec
