#include "compile/compile.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "compile/in_place.hpp"
#include "compile/props.hpp"
#include "compile/source_loader.hpp"
#include "compile/vrm_output.hpp"
#include "motion/bind.hpp"
#include "spec/decode.hpp"

namespace animspec {
namespace {

/// What the steps of one compilation work with.
struct CompileRun {
    const CompileOptions& options;
    Workspace& workspace;
    ReadLog reads;
    Compilation result;
};

/// Leaves out what a clip's `conventions.allow` names, from the findings about that clip.
void drop_allowed(const Spec& spec, Diagnostics& diagnostics) {
    std::erase_if(diagnostics.items(), [&](const Diagnostic& item) {
        if (item.severity == Severity::Error || !contains(spec.conventions.allow, item.code)) return false;
        return spec.origin.holds(item.origin) || item.origin.holds(spec.origin);
    });
}

void bind_and_bake(const Path& spec_path, CompileRun& run) {
    const CompileOptions& options = run.options;
    Compilation& result = run.result;
    Diagnostics& diagnostics = result.diagnostics;
    const Skeleton& skeleton = result.document->model().skeleton;
    SourceLoader sources(options, run.workspace, run.reads);
    for (CompiledClip& clip : result.clips) {
        RigOverrides overrides = bind_overrides(clip.spec, skeleton, diagnostics);
        apply_rig_settings(options.rigs, result.rig->address, skeleton, overrides, diagnostics);
        clip.rig = result.rig->analysed(overrides);
        clip.program =
            sources.bind_clip(clip.spec, spec_path, {result.rig, overrides, clip.rig}, diagnostics);
        clip.prop_files = sources.prop_files();
    }
    result.played = sources.played();
    check_props(options, result);
    if (diagnostics.has_errors()) return;
    for (CompiledClip& clip : result.clips) {
        clip.baked = bake(clip.program, diagnostics);
        clip.measurements =
            lint::check_motion(clip.spec, clip.program, clip.baked, options.thresholds, diagnostics);
    }
}

void use_rig(const RigAddress& address, CompileRun& run) {
    Compilation& result = run.result;
    result.rig = load_rig(address, run.options.limits, run.workspace, run.reads, result.diagnostics);
    result.document = result.rig->document;
}

void compile_source(const script::Source& source, CompileRun& run) {
    const CompileOptions& options = run.options;
    Compilation& result = run.result;
    script::Job job(source, options.limits, &run.reads, run.workspace.evaluator());
    // The rig is read while the interpreter starts.
    if (options.rig && !result.rig)
        capture_failure({}, result.diagnostics, [&] { use_rig(find_rig(*options.rig, run.reads), run); });
    job.check_source(result.diagnostics);

    const Value globals = job.finish();
    result.other_asset = describes_other_asset(globals);
    std::vector<Spec> specs = decode_specs(globals, clip_name_of(source.path), result.diagnostics);
    for (Spec& spec : specs) {
        choose_conventions(options, spec);
        result.strict = result.strict || spec.conventions.strict.value_or(options.default_strict);
        lint::check_spec(spec, result.diagnostics);
        if (options.target) note_for_engine(*options.target, spec, result.diagnostics);
        result.clips.push_back({spec});
    }
    if (specs.empty()) return;
    if (!options.rig && !result.rig) {
        const std::optional<RigAddress> named = rig_of_clips(specs, source.path, run.reads);
        use_rig(named ? *named : find_rig(options.default_rig.value_or("humanoid"), run.reads), run);
    }
    if (!result.document) return;
    if (!options.writes_vrma()) note_replaced_clips(options, result);
    bind_and_bake(source.path, run);
    check_for_vrm(options, result);
}

/// A diagnostic would quote whichever private file a stranger's link leads to.
void check_spec_is_in_checkout(const Path& spec_path) {
    const std::optional<Path> place = stray_link_on(spec_path, checkout_folders(spec_path));
    if (!place) return;
    throw Failure(
        Code::NoAnimation, "this leads through a link to " + in_quotes(place->string()),
        "under --no-exec no link may lead out of the project or the working directory: name the spec itself");
}

void name_the_clips(Compilation& result) {
    if (result.clips.size() < 2) return;
    for (Diagnostic& item : result.diagnostics.items()) {
        const std::optional<std::size_t> clip = result.clip_at(item.origin);
        if (clip && item.severity != Severity::Error)
            item.message = lint::naming_of_clip(result.clips[*clip].spec.name.value) + item.message;
    }
}

void sort_by_place(Diagnostics& diagnostics) {
    const auto place = [](const Diagnostic& item) {
        return std::tie(item.span.file, item.span.line, item.span.column);
    };
    auto& items = diagnostics.items();
    std::ranges::stable_sort(items, {}, place);
    // A helper function that builds several poses makes its one mistake in each of them.
    const auto same = [&](const auto& a, const auto& b) {
        return place(a) == place(b) && a.message == b.message;
    };
    items.erase(std::unique(items.begin(), items.end(), same), items.end());
}

/// Runs `work` on a new compilation, and then judges, places and sorts its findings.
template <class Work>
Compilation run_compilation(const Path& spec_path, const CompileOptions& options, Workspace& workspace,
                            Work work) {
    const bool hashes = options.hash_files || workspace.evaluator() != nullptr;
    CompileRun run{options, workspace, ReadLog(hashes), {.strict = options.strict, .source = {spec_path}}};
    Compilation& result = run.result;
    capture_failure({}, result.diagnostics, [&] { work(run); });
    result.files_read = run.reads.files();
    for (const CompiledClip& clip : result.clips) drop_allowed(clip.spec, result.diagnostics);
    name_the_clips(result);
    apply_levels(options.levels, result.diagnostics);
    script::locate(result.source, result.diagnostics);
    sort_by_place(result.diagnostics);
    return std::move(result);
}

}  // namespace

bool Compilation::failed() const {
    return fails(diagnostics, strict);
}

std::optional<std::size_t> Compilation::clip_at(const Origin& origin) const {
    // The clips of ANIMATIONS are in the order of its list.
    const auto found = std::ranges::partition_point(clips, [&origin](const CompiledClip& clip) {
        return !clip.spec.origin.holds(origin) && clip.spec.origin.steps() < origin.steps();
    });
    if (found == clips.end() || !found->spec.origin.holds(origin)) return std::nullopt;
    return found - clips.begin();
}

Compilation compile(const Path& spec_path, const CompileOptions& options) {
    Workspace workspace;
    return compile(spec_path, options, workspace);
}

Compilation compile(const Path& spec_path, const CompileOptions& options, Workspace& workspace) {
    return run_compilation(spec_path, options, workspace, [&](CompileRun& run) {
        if (options.limits.exec == script::Limits::Exec::Never) check_spec_is_in_checkout(spec_path);
        run.result.source = script::read_source(spec_path, run.reads);
        compile_source(run.result.source, run);
    });
}

Compilation compile_from_memory(SpecInMemory spec, const CompileOptions& options, Workspace& workspace) {
    return run_compilation(spec.path, options, workspace, [&](CompileRun& run) {
        Compilation& result = run.result;
        if (spec.rig) {
            result.rig = spec.rig;
            result.document = spec.rig->document;
            result.diagnostics.append(spec.rig->diagnostics);
        }
        result.source = script::source_from_bytes(std::move(spec.bytes), spec.path);
        compile_source(result.source, run);
    });
}

Compilation compile_variant(const Compilation& earlier, const Spec& changed, const CompileOptions& options,
                            Workspace& workspace) {
    return run_compilation(earlier.source.path, options, workspace, [&](CompileRun& run) {
        Compilation& result = run.result;
        result.source = earlier.source;
        result.rig = earlier.rig;
        result.document = earlier.document;
        result.clips.push_back({changed});
        bind_and_bake(result.source.path, run);
    });
}

}  // namespace animspec
