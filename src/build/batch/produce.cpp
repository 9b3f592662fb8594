#include "build/batch/produce.hpp"

#include <algorithm>
#include <mutex>

#include "animspec/base/parallel.hpp"
#include "animspec/build/workspace.hpp"
#include "build/batch/package.hpp"

namespace animspec::batch {
namespace {

/// Strict mode on the command line is applied afterwards, so that one record serves both modes.
CompileOptions lenient_options(const Project& project, CompileOptions command_line) {
    command_line.strict = false;
    return options_for(project, command_line);
}

class Producer {
public:
    Producer(const Project& project, const BuildOptions& options, unsigned jobs, Staging& staging,
             python::PrintSink print)
        : packing_{project.out, lenient_options(project, options.compile), &staging},
          strict_(options.compile.strict),
          jobs_(jobs),
          workspace_(jobs, std::move(print)) {}

    void make_spec(Target& target) {
        attempt(target, [&] {
            const Compilation compilation = compile(*target.spec, packing_.options, workspace_);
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
        std::sort(inputs.begin(), inputs.end());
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

void produce(const Project& project, const BuildOptions& options, const BuildObserver& observer,
             Staging& staging, std::vector<Target>& targets) {
    std::vector<Target*> specs;
    std::vector<Target*> bundles;
    std::size_t widest = 0;
    for (Target& target : targets) {
        if (!target.selected || target.result.status != BuildStatus::WouldBuild) continue;
        (target.bundle != nullptr ? bundles : specs).push_back(&target);
        widest = std::max(widest, target.bundle != nullptr ? target.bundle->specs.size() : specs.size());
    }
    if (widest == 0) return;

    std::mutex telling;
    std::size_t done = 0;
    const auto tell = [&](const Target& target) {
        const std::lock_guard lock(telling);
        if (observer.compiled) observer.compiled(target.result, ++done, specs.size() + bundles.size());
    };
    const unsigned jobs = std::min<std::size_t>(options.jobs > 0 ? options.jobs : usable_cores(), widest);
    const auto print = [&](std::string_view text) {
        const std::lock_guard lock(telling);
        if (observer.printed) observer.printed(text);
    };
    Producer producer(project, options, jobs, staging, print);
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
