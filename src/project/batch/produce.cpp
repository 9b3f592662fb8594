#include <algorithm>
#include <mutex>

#include "compile/spec_file.hpp"
#include "compile/vrm_output.hpp"
#include "compile/workspace.hpp"
#include "platform/parallel.hpp"
#include "project/batch/steps.hpp"

namespace animspec::batch {
namespace {

/// Strict mode on the command line is applied afterwards, so that one record serves both modes.
CompileOptions lenient_options(const BuildRun& run) {
    CompileOptions command_line = run.options.compile;
    command_line.strict = false;
    return options_for(run.project, command_line);
}

unsigned jobs_for(const BuildOptions& options, std::size_t specs) {
    return std::min<std::size_t>(options.jobs > 0 ? options.jobs : usable_cores(), specs);
}

class Producer {
public:
    Producer(const BuildRun& run, unsigned jobs, Staging& staging, script::PrintSink print)
        : packing_{&run.project, lenient_options(run), &staging},
          strict_(run.options.compile.strict),
          jobs_(jobs),
          workspace_(jobs, std::move(print)) {}

    void make_spec(Target& target) {
        attempt(target, [&] {
            const Compilation compilation = compile(*target.spec, packing_.options, workspace_);
            for (const CompiledClip& clip : compilation.clips)
                claim_files(clip.spec, *packing_.project, target);
            if (take_findings(compilation, target)) package_clips(compilation, packing_, target);
            if (!compilation.other_asset) return;
            target.record.other_asset = true;
            target.result.status = BuildStatus::OtherAsset;
        });
    }

    void make_bundle(Target& target) {
        const std::vector<Path>& specs = target.bundle->specs;
        Packing packing = packing_;
        if (!packing.options.rig) packing.options.rig = target.bundle->rig;
        packing.options.format = format_named_by(target.bundle->out);
        std::vector<Compilation> parts(specs.size());
        for_each_index(specs.size(), jobs_,
                       [&](std::size_t i) { parts[i] = compile(specs[i], packing.options, workspace_); });
        attempt(target, [&] {
            for (const Compilation& part : parts) take_findings(part, target);
            if (target.result.status == BuildStatus::Built) package_bundle(parts, packing, target);
        });
    }

private:
    static void attempt(Target& target, const std::function<void()>& work) {
        target.result.status = BuildStatus::Built;
        Diagnostics thrown;
        capture_failure({}, thrown, work);
        for (const Diagnostic& item : thrown.items()) target.fail(item);
        std::vector<FileVersion>& inputs = target.record.inputs;
        std::ranges::sort(inputs);
        inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
    }

    /// Returns whether the compilation has clips that may be written.
    bool take_findings(const Compilation& compilation, Target& target) const {
        Record& record = target.record;
        for (const FileRead& file : compilation.files_read)
            record.inputs.emplace_back(file.path.string(), file.digest);
        if (compilation.other_asset) return false;
        const std::vector<Diagnostic>& found = compilation.diagnostics.items();
        record.diagnostics.insert(record.diagnostics.end(), found.begin(), found.end());
        if (compilation.diagnostics.count(Severity::Warning) > 0) record.has_warnings = true;
        if (compilation.failed() || (strict_ && record.has_warnings))
            target.result.status = BuildStatus::Failed;
        return target.result.status != BuildStatus::Failed;
    }

    Packing packing_;
    bool strict_;
    unsigned jobs_;
    Workspace workspace_;
};

}  // namespace

void survey_unselected(const BuildRun& run, std::vector<Target>& targets) {
    const BuildOptions& options = run.options;
    std::vector<Target*> unknown;
    for (Target& target : targets) {
        if (!target.selected && !target.claims) unknown.push_back(&target);
    }
    if (unknown.empty()) return;
    const unsigned jobs = jobs_for(options, unknown.size());
    Workspace workspace(jobs, [](std::string_view /*printed*/) {});
    for_each_index(unknown.size(), jobs, [&](std::size_t i) {
        const SpecFile file = read_spec_file(*unknown[i]->spec, options.compile.limits, workspace, false);
        for (const Spec& spec : file.specs) claim_files(spec, run.project, *unknown[i]);
        // Only its inputs now stand between a file of the user's and an output.
        if (!options.compile.overwrite) return;
        for (const FileRead& read : compile(*unknown[i]->spec, lenient_options(run), workspace).files_read)
            unknown[i]->record.inputs.emplace_back(read.path.string(), read.digest);
    });
}

void produce(const BuildRun& run, Staging& staging, const std::vector<Target*>& targets,
             const std::function<void(const Target&)>& made) {
    std::vector<Target*> specs;
    std::vector<Target*> bundles;
    std::size_t widest = 0;
    for (Target* target : targets) {
        (target->bundle != nullptr ? bundles : specs).push_back(target);
        widest = std::max(widest, target->bundle != nullptr ? target->bundle->specs.size() : specs.size());
    }
    if (widest == 0) return;

    std::mutex telling;
    const auto tell = [&](const Target& target) {
        const std::lock_guard lock(telling);
        made(target);
    };
    const unsigned jobs = jobs_for(run.options, widest);
    const auto print = [&](std::string_view text) {
        const std::lock_guard lock(telling);
        if (run.observer.printed) run.observer.printed(text);
    };
    Producer producer(run, jobs, staging, print);
    for_each_index(specs.size(), jobs, [&](std::size_t i) {
        producer.make_spec(*specs[i]);
        tell(*specs[i]);
    });
    for (Target* bundle : bundles) {
        producer.make_bundle(*bundle);
        tell(*bundle);
    }
}

}  // namespace animspec::batch
