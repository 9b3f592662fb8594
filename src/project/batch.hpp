// Building a whole project: in parallel, and only what changed.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "platform/digest.hpp"
#include "project/project.hpp"

namespace animspec {

struct Shard {
    std::size_t index = 1;  ///< From 1 to `count`.
    std::size_t count = 1;
};

struct BuildOptions {
    CompileOptions compile;  ///< The command line's. The project's stand behind them.
    /// Any text that differs whenever `compile` does, strict mode aside. It is part of the cache's key.
    std::string compile_key;
    unsigned jobs = 0;  ///< 0: one for each core.
    bool dry_run = false;
    bool force = false;
    Shard shard;
    std::vector<Path> only_specs;  ///< If any, just these, the bundles that hold them, and what they read.
};

enum class BuildStatus { Built, UpToDate, WouldBuild, Failed, OtherAsset };

/// What became of one spec or bundle.
struct TargetResult {
    std::string name;  ///< A spec's path, or a bundle's output.
    bool bundle = false;
    BuildStatus status = BuildStatus::UpToDate;
    std::string reason;  ///< Why it was out of date, if it was.
    std::vector<std::string> outputs;
};

/// A path, and what it held when it was used. Nothing means that it was absent.
using FileVersion = std::pair<std::string, std::optional<Digest>>;

struct BuildResult {
    std::vector<TargetResult> targets;  ///< Specs in the project's order, then bundles.
    Diagnostics diagnostics;            ///< In the same order, each once.
    Path manifest;
    std::set<FileVersion> inputs;
    std::set<FileVersion> outputs;
    bool project_fails = false;  ///< In strict mode, for a warning about the project as a whole.

    std::size_t count(BuildStatus status) const;
    bool failed() const {
        return project_fails || diagnostics.has_errors() || count(BuildStatus::Failed) > 0;
    }
};

/// All are optional, and are never called by two threads at once.
struct BuildObserver {
    /// Another build of this project is running, and this one waits for it.
    std::function<void()> waiting;
    /// A target has been compiled, well or not. Its files appear later.
    std::function<void(const TargetResult& target, std::size_t done, std::size_t total)> compiled;
    /// What a spec printed.
    std::function<void(std::string_view text)> printed;
};

/// Call it while the process has one thread. One failing target stops no other; a `Failure` is thrown
/// only when nothing can be built.
BuildResult build_project(const Project& project, const BuildOptions& options,
                          const BuildObserver& observer = {});

/// Returns once a file that `last` used or made, or the project in `folder`, is no longer as it was.
/// `project` is nothing if it could not be loaded, and `problems` is what loading it reported.
void wait_for_change(const Path& folder, const std::optional<Project>& project, const Diagnostics& problems,
                     const BuildResult& last);

}  // namespace animspec
