// animspec replaces only what it wrote. Every check here throws a `write-failed` `Failure`.
#pragma once

#include <string>
#include <vector>

#include "compile/compile.hpp"

namespace animspec {

/// Tells whether a file is an earlier output of one kind, such as `is_own_report`.
using OutputKind = bool (*)(const Path& path);

/// Whether there is a file with something in it. A device such as /dev/null holds nothing.
bool holds_data(const Path& path);

/// Whether writing there would lose a file that is not an earlier output of that kind.
bool is_foreign(const Path& path, OutputKind kind);

/// `meant` says what the user probably wanted.
Failure foreign_file_failure(const Path& path, const std::string& meant);
Failure input_file_failure(const Path& path, const std::string& meant);

/// Checks the outputs that a command line names, before any is written.
class OutputGuard {
public:
    /// `inputs` are what the run has read, and must outlive it.
    OutputGuard(const CompileOptions& options, const std::vector<FileRead>& inputs);

    /// Refuses an input, an output that was checked earlier, and, without `overwrite`, a foreign file.
    void check(const Path& path, OutputKind kind, const std::string& meant = "choose another name");

    /// Under `--no-exec` the links in the project or the working directory may be a stranger's, so none may
    /// lead an output out of there. `check` does this too.
    void check_links(const Path& path) const;

private:
    bool overwrite_;
    const std::vector<FileRead>& inputs_;
    std::vector<Path> untrusted_folders_;
    std::vector<Path> checked_;
};

}  // namespace animspec
