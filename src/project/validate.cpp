#include "project/validate.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "anim/resample.hpp"
#include "base/text.hpp"
#include "compile/output.hpp"
#include "compile/spec_file.hpp"
#include "project/clip_file.hpp"
#include "project/project.hpp"

namespace animspec {
namespace {

/// What one file came to.
struct Verdict {
    Diagnostics diagnostics;
    std::vector<CheckedClip> clips;
    bool strict = false;
    bool other_asset = false;
    std::vector<FileRead> files_read;
};

/// Links to folders are not followed, since they can form a loop.
void find_specs(const Path& folder, std::vector<Path>& specs, Diagnostics& diagnostics) {
    std::error_code error;
    for (const auto& entry : entries_in(folder, error)) {
        const std::string name = entry.path().filename().string();
        std::error_code ignored;
        if (entry.is_directory(ignored)) {
            if (!entry.is_symlink(ignored) && name != ".git") find_specs(entry.path(), specs, diagnostics);
        } else if (has_spec_ending(name) && !name.starts_with('.')) {
            // Editors and macOS leave hidden lock and metadata files that end in the same way.
            specs.push_back(entry.path().lexically_normal());
        }
    }
    if (error) {
        diagnostics.add({Code::NoAnimation,
                         "cannot read this folder: " + to_lower(error.message()),
                         {},
                         {},
                         {folder.string()}});
    }
}

void check_spec_file(const Path& path, const CompileOptions& options, Workspace& workspace,
                     Verdict& verdict) {
    const Compilation compilation = compile(path, options, workspace);
    verdict = {compilation.diagnostics, checked_clips(path, compilation), compilation.strict,
               compilation.other_asset, compilation.files_read};
    // Packing has failures of its own, such as a texture that is missing.
    if (compilation.diagnostics.has_errors()) return;
    const OutputFile output = output_of({&compilation}, options);
    output.document.to_glb(output.animations, {options.mesh});
}

/// Moves a clip's tracks to the bones of another rig, and reports those that find none.
void bind_tracks(const Skeleton& own, const Skeleton& rig, Animation& clip, Diagnostics& diagnostics) {
    const std::vector<BoneIndex> partners = pair_bones(own, rig);
    const std::vector<std::string> missing = unpaired_bones(own, clip, partners);
    for (Track& track : clip.tracks) track.bone = partners[track.bone];
    std::erase_if(clip.tracks, [](const Track& track) { return track.bone == kNoBone; });
    if (missing.empty()) return;
    diagnostics.add({Code::UnboundTrack,
                     "clip " + in_quotes(clip.name) + " animates " + count_of(missing.size(), "bone") +
                         " that the rig lacks: " + list_names(missing),
                     "tracks bind by name: compile the clip for this rig, or rename the bones"});
}

void check_clip_file(const Path& path, const CompileOptions& options, Workspace& workspace,
                     Verdict& verdict) {
    Diagnostics& diagnostics = verdict.diagnostics;
    ReadLog reads;
    std::shared_ptr<const LoadedRig> target;
    if (options.rig) {
        capture_failure({}, diagnostics, [&] {
            target = load_rig(find_rig(*options.rig, reads), options.limits, workspace, reads, diagnostics);
        });
    }
    const auto own = load_rig({.path = path}, options.limits, workspace, reads, diagnostics);
    verdict.files_read = reads.files();
    if (!own->document) return;
    const gltf::Document& document = *own->document;
    const std::size_t clip_count = required_clips(document, path).size();
    if (options.rig && !(target && target->document)) return;
    const Model& model = (target ? *target->document : document).model();
    RigOverrides overrides;
    apply_rig_settings(options.rigs, target ? target->address : RigAddress{.path = path}, model.skeleton,
                       overrides, diagnostics);
    const Body rig = recognise_body(model, overrides);
    for (std::size_t index = 0; index < clip_count; ++index) {
        capture_failure(path, diagnostics, [&] {
            Animation clip = document.read_clip(index);
            if (target) bind_tracks(document.model().skeleton, rig.nodes(), clip, diagnostics);
            if (clip.tracks.empty()) return;
            const lint::Measurements measured = lint::check_clip(rig, clip, options.thresholds, diagnostics);
            const std::size_t frames =
                std::llround((clip.end_seconds() - clip.start_seconds()) * frame_rate_of(clip)) + 1;
            verdict.clips.push_back(checked_clip(path, clip.name, rig.skeleton(), frames, measured));
        });
    }
    for (Diagnostic& item : diagnostics.items()) {
        if (item.span.file.empty()) item.span.file = path.string();
    }
    apply_levels(options.levels, diagnostics);
}

/// Gathers the verdicts of one run.
class Validator {
public:
    Validator(const CompileOptions& options, Workspace& workspace)
        : options_(&options), workspace_(&workspace) {}

    /// Returns false for a spec of another kind of asset that was passed over.
    bool check_file(const Path& path, bool in_folder) {
        std::error_code error;
        const Path real = std::filesystem::weakly_canonical(path, error);
        const Path& identity = error ? path : real;
        if (checked_.contains(identity)) return true;
        Verdict verdict{.strict = options_->strict};
        const Settings& project = settings_for(path);
        capture_failure(path, verdict.diagnostics, [&] {
            if (project.diagnostics.has_errors()) return;
            const CompileOptions& options = project.options;
            verdict.strict = options.strict || options.default_strict;
            (is_model_file(path) ? check_clip_file : check_spec_file)(path, options, *workspace_, verdict);
        });
        verdict.diagnostics.append(project.diagnostics);
        result_.reads.append(verdict.files_read);
        if (in_folder && verdict.other_asset) return false;
        checked_.insert(identity);
        ++result_.files;
        add(verdict);
        return true;
    }

    void check_folder(const Path& folder) {
        Verdict verdict;
        std::vector<Path> specs;
        find_specs(folder, specs, verdict.diagnostics);
        std::ranges::sort(specs);
        bool found = false;
        for (const Path& spec : specs) found = check_file(spec, true) || found;
        if (!found && !verdict.diagnostics.has_errors()) {
            verdict.diagnostics.add({Code::NoAnimation,
                                     "this folder holds no animation specs",
                                     "a folder is searched for *.spec.py files; name GLB clips one by one",
                                     {},
                                     {folder.string()}});
        }
        add(verdict);
    }

    Validation finish() { return std::move(result_); }

private:
    /// The command line's options with a project behind them, and what is wrong with its file.
    struct Settings {
        CompileOptions options;
        Diagnostics diagnostics;
    };

    const Settings& settings_for(const Path& path) {
        const std::optional<Path> root = nearest_with(path.parent_path(), kProjectFileName);
        const auto [entry, is_new] = projects_.try_emplace(root, Settings{*options_});
        if (is_new)
            apply_nearest_project(path, entry->second.options, result_.reads, entry->second.diagnostics,
                                  SpecLists::Check);
        return entry->second;
    }

    void add(const Verdict& verdict) {
        if (fails(verdict.diagnostics, verdict.strict)) ++result_.failures;
        result_.clips.insert(result_.clips.end(), verdict.clips.begin(), verdict.clips.end());
        for (const Diagnostic& item : verdict.diagnostics.items()) {
            // Every spec that uses a broken rig finds the same fault in it.
            if (said_.emplace(item.span.file, item.span.line, item.span.column, item.message).second)
                result_.diagnostics.add(item);
        }
    }

    const CompileOptions* options_;
    Workspace* workspace_;
    Validation result_;
    std::map<std::optional<Path>, Settings> projects_;
    std::set<Path> checked_;
    std::set<std::tuple<std::string, int, int, std::string>> said_;
};

/// A shared interpreter pays off from the second spec. If none can start, each spec will say why.
std::unique_ptr<Workspace> workspace_for(const std::vector<Path>& paths) {
    const auto specs = std::ranges::count(paths, false, is_model_file);
    std::unique_ptr<Workspace> workspace;
    Diagnostics ignored;
    if (specs > 1 || (specs == 1 && !std::ranges::all_of(paths, is_file)))
        capture_failure({}, ignored, [&] { workspace = std::make_unique<Workspace>(1); });
    return workspace ? std::move(workspace) : std::make_unique<Workspace>();
}

}  // namespace

Validation validate(const std::vector<Path>& paths, const CompileOptions& options) {
    const std::unique_ptr<Workspace> workspace = workspace_for(paths);
    Validator validator(options, *workspace);
    for (const Path& path : paths) {
        if (is_folder(path)) {
            validator.check_folder(path);
        } else {
            validator.check_file(path, false);
        }
    }
    return validator.finish();
}

}  // namespace animspec
