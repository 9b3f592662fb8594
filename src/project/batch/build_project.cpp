#include <algorithm>
#include <string_view>
#include <tuple>
#include <unordered_set>

#include "project/batch/steps.hpp"

namespace animspec {
namespace batch {
namespace {

/// A project in a folder that cannot be written still builds, only never incrementally.
void try_cache(Diagnostics& diagnostics, const std::function<void()>& work) {
    try {
        work();
    } catch (const Failure& failure) {
        Diagnostic note = failure.diagnostic();
        note.severity = Severity::Note;
        note.help = "without its cache, the next build will compile everything again";
        diagnostics.add(std::move(note));
    }
}

void gather_results(std::vector<Target>& targets, BuildResult& result) {
    std::set<std::tuple<std::string, int, int, std::string>> said;
    for (Target& target : targets) {
        if (!target.selected) continue;
        const Record& record = target.record;
        for (const Diagnostic& item : record.diagnostics) {
            // A bundle repeats its specs' findings, and every user of a broken rig finds the same fault.
            if (said.emplace(item.span.file, item.span.line, item.span.column, item.message).second)
                result.diagnostics.add(item);
        }
        result.inputs.insert(record.inputs.begin(), record.inputs.end());
        result.targets.push_back(target.result);
        if (target.result.status == BuildStatus::Failed) continue;
        for (const Output& output : record.outputs) {
            result.targets.back().outputs.push_back(output.path);
            result.outputs.emplace(output.path, output.digest);
        }
    }
}

/// A target that was not built keeps its last record, which still describes its files, but for those
/// that another target has now written. Deleted specs lose theirs.
void update_records(std::vector<Target>& targets, Cache& cache) {
    std::map<std::string, Record> records;
    std::unordered_set<std::string> written;
    for (const Target& target : targets) {
        if (target.result.status != BuildStatus::Built) continue;
        for (const Output& output : target.record.outputs) written.insert(output.path);
    }
    const auto is_written = [&written](const Output& output) { return written.contains(output.path); };
    for (Target& target : targets) {
        const BuildStatus status = target.result.status;
        if (status == BuildStatus::Built || status == BuildStatus::OtherAsset) {
            records[target.key()] = std::move(target.record);
        } else if (auto last = cache.records.extract(target.key())) {
            const bool attempt_failed = status == BuildStatus::Failed && !target.result.reason.empty();
            if (std::erase_if(last.mapped().outputs, is_written) > 0 || attempt_failed)
                last.mapped().failed_since = true;
            records.insert(std::move(last));
        }
    }
    cache.records = std::move(records);
}

/// Learns the stamps of new inputs, so that the next build need not read them, and forgets unused ones.
void update_known_files(FileTable& files, Cache& cache) {
    std::unordered_set<std::string_view> used{kCompilerFile};
    for (const auto& [key, record] : cache.records) {
        for (const auto& [path, digest] : record.inputs) {
            if (used.insert(path).second && digest && !cache.files.contains(path)) files.digest(path);
        }
        for (const Output& output : record.outputs) used.insert(output.path);
    }
    std::erase_if(cache.files, [&used](const auto& file) { return !used.contains(file.first); });
}

void clear_up_after_killed_builds(const Project& project) {
    std::set<Path> folders{project.out};
    for (const Bundle& bundle : project.bundles) folders.insert(bundle.out.parent_path());
    for (const Path& folder : folders) remove_stale_temporaries(folder);
}

}  // namespace
}  // namespace batch

std::size_t BuildResult::count(BuildStatus status) const {
    return std::ranges::count(targets, status, &TargetResult::status);
}

/// Outputs come first and the cache last. Wherever a kill falls, a record that does not match the files
/// is found out by its digests.
BuildResult build_project(const Project& project, const BuildOptions& options,
                          const BuildObserver& observer) {
    using namespace batch;
    Manifest manifest(project.out);
    BuildResult result{.manifest = manifest.path()};
    CacheFolder folder(project.root);
    if (options.compile.limits.exec == script::Limits::Exec::Never) folder.refuse_links();
    if (!options.dry_run) try_cache(result.diagnostics, [&] { folder.lock(observer.waiting); });
    Cache cache = folder.load();
    Safeguards safeguards(project, options.compile, cache, manifest);
    safeguards.check_project();
    FileTable files(cache.files);
    std::vector<batch::Target> targets = plan_build(project, options, cache, files);
    if (options.dry_run) {
        fail_collisions(result.manifest, targets);
        foresee_order(cache, targets);
        gather_results(targets, result);
        return result;
    }

    clear_up_after_killed_builds(project);
    build_in_order({project, options, observer, cache, manifest, safeguards}, targets);
    gather_results(targets, result);
    const std::size_t findings = result.diagnostics.items().size();
    warn_of_orphans(project, targets, result);
    result.project_fails = result.diagnostics.items().size() > findings &&
                           (options.compile.strict || project.options.default_strict);
    update_records(targets, cache);
    update_known_files(files, cache);
    capture_failure({}, result.diagnostics,
                    [&] { manifest.update(targets, options.compile.overwrite, cache); });
    try_cache(result.diagnostics, [&] { folder.save(cache); });
    return result;
}

}  // namespace animspec
