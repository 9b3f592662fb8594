#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "platform/digest.hpp"

namespace animspec {

/// A file or folder that a result depends on. The result holds while `digest_of_path(path) == digest`.
struct FileRead {
    Path path;                     ///< Absolute.
    std::optional<Digest> digest;  ///< None: looked for and absent. All zeros where hashing was off.

    bool operator==(const FileRead&) const = default;
};

/// Gathers what some work reads. Each path is kept once, as it was first seen, so that an edit in the
/// middle of the work shows as a change afterwards.
class ReadLog {
public:
    explicit ReadLog(bool hashes = false) : hashes_(hashes) {}

    bool hashes() const { return hashes_; }
    const std::vector<FileRead>& files() const { return files_; }

    /// `read_file`, noting the very bytes that it returns, or that there were none.
    std::string read(const Path& path, Code on_failure);

    /// Notes what is at `path` now. Call it before other code reads there.
    void look_at(const Path& path);

    void add(const FileRead& file);
    void append(const std::vector<FileRead>& files);

private:
    bool hashes_;
    std::vector<FileRead> files_;
    std::unordered_set<std::string> seen_;
};

}  // namespace animspec
