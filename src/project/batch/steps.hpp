// The steps of a build: plan.cpp, schedule.cpp, produce.cpp and package.cpp, in that order.
#pragma once

#include "project/batch/folders.hpp"
#include "project/batch/safeguards.hpp"

namespace animspec::batch {

/// What one build works with.
struct BuildRun {
    const Project& project;
    const BuildOptions& options;
    const BuildObserver& observer;
    Cache& cache;
    Manifest& manifest;
    Safeguards& safeguards;
};

/// The running program. Its digest is part of the key, so that another build of it trusts nothing.
constexpr const char* kCompilerFile = "/proc/self/exe";

/// The reason for a rebuild, when an input is no longer as it was used.
std::string change_in_words(const FileVersion& used, const std::optional<Digest>& found);

/// Every target of the project, each `UpToDate`, `OtherAsset`, `WouldBuild` with its reason, or `Failed`
/// for its cached warnings. Throws a `Failure` if `only_specs` names a file that is not in the project.
std::vector<Target> plan_build(const Project& project, const BuildOptions& options, const Cache& cache,
                               FileTable& files);

/// Builds the selected targets that are out of date, and any others that they read from, and puts their
/// outputs in place.
void build_in_order(const BuildRun& run, std::vector<Target>& targets);

/// For a dry run: adds the targets that the earlier build shows to be affected in turn.
void foresee_order(const Cache& cache, std::vector<Target>& targets);

/// Reads the specs of the targets that are out of date but left to another run, to learn their claims and,
/// under `--overwrite`, their inputs.
void survey_unselected(const BuildRun& run, std::vector<Target>& targets);

/// Compiles targets on threads, from the files as they are now. Each ends `Built`, with its outputs held in
/// `staging`, or `OtherAsset` or `Failed`, and is then passed to `made`, never by two threads at once.
void produce(const BuildRun& run, Staging& staging, const std::vector<Target*>& targets,
             const std::function<void(const Target&)>& made);

struct Packing {
    const Project* project = nullptr;
    CompileOptions options;
    Staging* staging = nullptr;
};

/// Adds the files that `package_clips` would write for one clip to the target's claims.
void claim_files(const Spec& spec, const Project& project, Target& target);

/// A file for each clip of a sound compilation. Packaging throws a `Failure`.
void package_clips(const Compilation& compilation, const Packing& packing, Target& target);

/// One GLB for all. `parts` go with the bundle's specs, one for each.
void package_bundle(const std::vector<Compilation>& parts, const Packing& packing, Target& target);

}  // namespace animspec::batch
