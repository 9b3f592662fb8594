// What a build may not write over, and where it may not write.
#pragma once

#include <set>
#include <vector>

#include "project/batch/manifest.hpp"

namespace animspec::batch {

class Safeguards {
public:
    Safeguards(const Project& project, const CompileOptions& options, const Cache& cache, Manifest& manifest);

    /// Under `--no-exec`, throws a `write-failed` `Failure` if the project names a place outside its folder.
    void check_project() const;

    /// Fails each of `made` that would replace a file that it must not. It gives up its claim to that file,
    /// which others may then read as it is.
    void check_claims(const std::vector<Target*>& made, const std::vector<Target>& all);

private:
    void check_place(const Path& path) const;
    void check_claim(const Path& path, const Target& target, const std::vector<Target>& all);

    const Project& project_;
    bool overwrite_;
    bool is_confined_;
    std::set<std::string> cached_outputs_;
    Manifest& manifest_;
};

/// An output that is still used after its spec was renamed or deleted would stay stale for ever.
void warn_of_orphans(const Project& project, const std::vector<Target>& targets, BuildResult& result);

/// Fails every selected target that shares an output with another or with the manifest. None wins, so the
/// order of compiling cannot matter.
void fail_collisions(const Path& manifest, std::vector<Target>& targets);

}  // namespace animspec::batch
