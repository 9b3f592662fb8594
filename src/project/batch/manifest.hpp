#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/batch/target.hpp"

namespace animspec::batch {

/// The JSON that lists a project's clips, in the order of their files.
class Manifest {
public:
    explicit Manifest(const Path& out);

    const Path& path() const { return path_; }

    /// Whether the one on disk lists a file.
    bool lists(const Path& file);

    /// Lists what `cache` records. A target that this run has not vouched for keeps its earlier entries.
    /// Throws a `write-failed` `Failure`.
    void update(const std::vector<Target>& targets, bool overwrite, Cache& cache);

private:
    /// By file, relative to the manifest.
    using Entries = std::map<std::string, Value::List>;

    /// What is on disk.
    struct Earlier {
        Entries entries;
        bool is_own = false;
        bool is_damaged = false;
    };

    const Earlier& earlier();
    std::string relative(const Path& file) const;
    void keep_earlier_entries(const std::vector<Target>& targets, Entries& entries);

    Path path_;
    Path working_directory_;
    Path folder_;  ///< Absolute.
    std::optional<Earlier> earlier_;
};

}  // namespace animspec::batch
