#include <map>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "compile/output.hpp"
#include "compile/vrm_output.hpp"
#include "project/batch/steps.hpp"
#include "project/validation_report.hpp"

namespace animspec::batch {
namespace {

Path file_for_clip(const Project& project, const Spec& spec) {
    return (project.out / (spec.name.value + project.clip_extension())).lexically_normal();
}

/// Decoding has refused a name that leads out of the folder.
void check_file_name(const std::string& name) {
    if (name == printable(name)) return;
    throw Failure(Code::InvalidValue, "the clip's name " + in_quotes(name) + " has a control character",
                  R"(a clip is written to <name>.glb: use a name such as "walk")");
}

Value manifest_entry(const Animation& animation, const CompiledClip& compiled, const Packing& packing) {
    const Clip& clip = compiled.baked.clip;
    Value::Dict entry{{"name", name_in_game(packing.options.target, compiled.spec)},
                      {"duration", clip.last_frame() / clip.fps}};
    for (const char* key : {"fps", "loop", "events", "travel", "turn_deg", "speed", "additive"}) {
        if (const Value* value = animation.extras.find(key)) entry.emplace_back(key, *value);
    }
    return entry;
}

void add_output(const Path& path, std::string_view bytes, Value::List clips, const Packing& packing,
                Target& target) {
    target.held.push_back(packing.staging->hold(bytes, path.string()));
    target.record.outputs.push_back({path.string(), digest_of(bytes), std::move(clips)});
}

void add_vrm_animation(const Path& path, const VrmAnimationFile& file, const CompiledClip& clip,
                       const Packing& packing, Target& target) {
    add_output(path, file.bytes, {manifest_entry(file.animation, clip, packing)}, packing, target);
}

void add_report(const Path& glb, const std::vector<CheckedClip>& clips, const Diagnostics& diagnostics,
                const Packing& packing, Target& target) {
    add_output(report_beside(glb), report_text(clips, diagnostics), {}, packing, target);
}

/// For each clip, all findings but those about the file's other clips.
std::vector<Diagnostics> findings_by_clip(const Compilation& compilation) {
    std::vector<Diagnostics> findings(compilation.clips.size());
    for (const Diagnostic& item : compilation.diagnostics.items()) {
        if (const auto clip = compilation.clip_at(item.origin)) {
            findings[*clip].add(item);
        } else {
            for (Diagnostics& about_one : findings) about_one.add(item);
        }
    }
    return findings;
}

void check_clip_names(const std::vector<Compilation>& parts, Target& target) {
    const std::vector<Path>& specs = target.bundle->specs;
    std::map<std::string, std::size_t> owners;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const CompiledClip& clip : parts[i].clips) {
            const auto [owner, is_new] = owners.emplace(clip.spec.name.value, i);
            if (is_new) continue;
            target.fail({Code::InvalidValue,
                         join({"this bundle has two clips named", in_quotes(owner->first), "from",
                               in_quotes(specs[owner->second].string()), "and", in_quotes(specs[i].string())},
                              " "),
                         "give one of them another \"name\""});
        }
    }
    if (owners.empty()) target.fail({Code::NoAnimation, "none of this bundle's specs is an animation"});
}

/// The parts that are animations. A workspace reads each rig once, so those of one rig share its model.
std::vector<const Compilation*> members_of_one_rig(const std::vector<Compilation>& parts, Target& target) {
    std::vector<const Compilation*> members;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].other_asset) continue;
        members.push_back(&parts[i]);
        if (&parts[i].document->model() == &members.front()->document->model()) continue;
        target.fail({Code::InvalidValue,
                     in_quotes(target.bundle->specs[i].string())
                         .append(" is for another rig than this bundle's first spec"),
                     "a bundle is one character: give it a `rig`"});
    }
    return members;
}

}  // namespace

void claim_files(const Spec& spec, const Project& project, Target& target) {
    std::vector<std::string>& claims = target.claims ? *target.claims : target.claims.emplace();
    const Path file = file_for_clip(project, spec);
    if (contains(claims, file.native())) return;
    claims.push_back(file.string());
    if (asks_for_report(spec)) claims.push_back(report_beside(file).string());
}

void package_clips(const Compilation& compilation, const Packing& packing, Target& target) {
    const bool is_vrma = packing.options.writes_vrma();
    const auto [document, animations] =
        is_vrma ? OutputFile{*compilation.document} : output_of({&compilation}, packing.options);
    std::vector<CheckedClip> checked;
    std::vector<Diagnostics> findings;
    for (std::size_t i = 0; i < compilation.clips.size(); ++i) {
        const CompiledClip& clip = compilation.clips[i];
        check_file_name(clip.spec.name.value);
        const Path file = file_for_clip(*packing.project, clip.spec);
        if (is_vrma) {
            add_vrm_animation(file, vrm_animation_of(clip, packing.options), clip, packing, target);
        } else {
            std::vector<Animation> written{animations[i]};
            if (packing.options.rest_clip) written.push_back(animations.back());
            add_output(file, document.to_glb(written, {packing.options.mesh}),
                       {manifest_entry(animations[i], clip, packing)}, packing, target);
        }
        if (!asks_for_report(clip.spec)) continue;
        if (checked.empty()) {
            checked = checked_clips(*target.spec, compilation);
            findings = findings_by_clip(compilation);
        }
        add_report(file, {checked.at(i)}, findings[i], packing, target);
    }
}

void package_bundle(const std::vector<Compilation>& parts, const Packing& packing, Target& target) {
    check_clip_names(parts, target);
    const std::vector<const Compilation*> members = members_of_one_rig(parts, target);
    if (target.result.status == BuildStatus::Failed) return;
    if (packing.options.writes_vrma()) {
        add_vrm_animation(target.bundle->out, vrm_animation_of(members, packing.options),
                          members.front()->clips.front(), packing, target);
        return;
    }
    const auto [document, animations] = output_of(members, packing.options);
    Value::List entries;
    for (const Compilation* member : members) {
        for (const CompiledClip& clip : member->clips)
            entries.push_back(manifest_entry(animations[entries.size()], clip, packing));
    }
    add_output(target.bundle->out, document.to_glb(animations, {packing.options.mesh}), std::move(entries),
               packing, target);
}

}  // namespace animspec::batch
