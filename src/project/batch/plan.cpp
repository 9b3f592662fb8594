#include <span>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "project/batch/steps.hpp"

namespace animspec::batch {
namespace {

std::span<const Path> specs_of(const Target& target) {
    return target.bundle != nullptr ? std::span(target.bundle->specs) : std::span(target.spec, 1);
}

/// The working directory counts, since rigs are looked for in it and recorded paths start from it.
std::string shared_settings(const Project& project, const BuildOptions& options) {
    return join({std::filesystem::current_path().string(), project.out.string(), project.settings,
                 options.compile_key},
                std::string(1, '\0'));
}

Digest bundle_settings(std::string text, const Bundle& bundle) {
    text.append(1, '\0').append(bundle.rig.value_or(""));
    for (const Path& spec : bundle.specs) text.append(1, '\0').append(spec.native());
    return digest_of(text);
}

std::vector<Target> list_targets(const Project& project, const BuildOptions& options,
                                 const Digest& compiler) {
    const std::string settings = shared_settings(project, options);
    const Record for_specs{compiler, digest_of(settings)};
    std::vector<Target> targets;
    targets.reserve(project.specs.size() + project.bundles.size());
    for (const Path& spec : project.specs)
        targets.push_back({.spec = &spec, .result = {spec.string()}, .record = for_specs});
    for (const Bundle& bundle : project.bundles) {
        targets.push_back({.bundle = &bundle,
                           .result = {bundle.out.string(), true},
                           .record = {compiler, bundle_settings(settings, bundle)},
                           .claims = std::vector{bundle.out.string()}});
    }
    return targets;
}

void select_only(const std::vector<Path>& wanted, std::vector<Target>& targets) {
    for (Target& target : targets) target.selected = false;
    for (const Path& path : wanted) {
        const auto is_wanted = [&path](const Path& spec) { return is_same_file(spec, path); };
        bool found = false;
        for (Target& target : targets) {
            const std::span<const Path> specs = specs_of(target);
            if (std::ranges::any_of(specs, is_wanted)) found = target.selected = true;
        }
        if (found) continue;
        throw Failure(
            {Code::NoAnimation,
             is_file(path) ? "this file is not one of the project's specs" : "there is no such spec",
             is_file(path) ? "add it to `specs` in animspec.toml, or use `animspec compile`" : "",
             {},
             {path.string()}});
    }
}

/// Empty if the record still holds.
std::string reason_to_build(const Record& last, const Record& now, FileTable& files) {
    if (last.failed_since) return "it failed last time, or another spec took its output";
    if (last.compiler != now.compiler) return "the compiler changed";
    if (last.settings != now.settings) return "its settings changed";
    for (const auto& [path, digest] : last.inputs) {
        const std::optional<Digest> found = files.digest(path);
        if (found != digest) return change_in_words({path, digest}, found);
    }
    for (const Output& output : last.outputs) {
        const std::optional<Digest> found = files.digest(output.path);
        if (found != output.digest) return output.path + (found ? " was altered" : " is missing");
    }
    return {};
}

void judge(const BuildOptions& options, const Cache& cache, FileTable& files, Target& target) {
    TargetResult& result = target.result;
    const auto last = cache.records.find(target.key());
    if (options.force && target.selected) {
        result.reason = "--force was given";
    } else if (last == cache.records.end()) {
        result.reason = "no earlier build of it is recorded";
    } else {
        result.reason = reason_to_build(last->second, target.record, files);
    }
    if (!result.reason.empty()) {
        result.status = BuildStatus::WouldBuild;
        return;
    }
    target.record = last->second;
    target.claims = collect<std::string>(target.record.outputs, &Output::path);
    if (target.record.other_asset) result.status = BuildStatus::OtherAsset;
    if (target.record.has_warnings && options.compile.strict) result.status = BuildStatus::Failed;
}

}  // namespace

std::string change_in_words(const FileVersion& used, const std::optional<Digest>& found) {
    if (!found) return used.first + " is gone";
    return used.first + (used.second ? " changed" : " appeared");
}

std::vector<Target> plan_build(const Project& project, const BuildOptions& options, const Cache& cache,
                               FileTable& files) {
    const Digest compiler = files.digest(kCompilerFile).value_or(Digest{});
    std::vector<Target> targets = list_targets(project, options, compiler);
    if (!options.only_specs.empty()) select_only(options.only_specs, targets);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (i % options.shard.count != options.shard.index - 1) targets[i].selected = false;
        // Those not selected are judged too: what they own is not for others to overwrite.
        judge(options, cache, files, targets[i]);
    }
    return targets;
}

}  // namespace animspec::batch
