#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/batch.hpp"
#include "project/batch/cache.hpp"

namespace animspec::batch {

/// A spec or a bundle, on its way through one build.
struct Target {
    const Path* spec = nullptr;  ///< One of the two is set.
    const Bundle* bundle = nullptr;
    bool selected = true;  ///< Not left to another shard, or out by `only_specs`.
    TargetResult result;
    /// The cache's if the target is up to date, else the one being made. Its `settings` are always current.
    Record record;
    std::vector<std::string> held;  ///< Where each of the new outputs waits.
    /// The files that it writes, also if it is not selected or has failed. Unset until its spec has been
    /// read.
    std::optional<std::vector<std::string>> claims;

    /// Whether `record` describes the files that it has now.
    bool is_current() const {
        return result.status != BuildStatus::WouldBuild && result.status != BuildStatus::Failed;
    }

    std::string key() const { return (bundle != nullptr ? "bundle " : "spec ") + result.name; }

    /// Adds an error about the target as a whole.
    void fail(Diagnostic diagnostic) {
        if (diagnostic.span.file.empty())
            diagnostic.span = bundle != nullptr ? bundle->span : SourceSpan{result.name};
        record.diagnostics.push_back(std::move(diagnostic));
        result.status = BuildStatus::Failed;
    }
};

}  // namespace animspec::batch
