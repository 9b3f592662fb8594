#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "platform/digest.hpp"

namespace animspec::batch {

/// What `stat` says of a file. Times are in nanoseconds.
struct Stamp {
    std::int64_t size = 0;
    std::int64_t modified = 0;
    std::int64_t changed = 0;
    std::uint64_t inode = 0;

    bool operator==(const Stamp&) const = default;
};

std::optional<Stamp> stamp_of(const std::string& path);

/// Whether a file's time lies so far back that an edit now would get a later one. File systems keep time
/// in ticks, and a second edit within one tick leaves the stamp as it was.
bool has_settled(std::int64_t file_time);

/// A file holds `digest` for as long as it has `stamp`.
struct KnownFile {
    Stamp stamp;
    Digest digest;
};
using KnownFiles = std::map<std::string, KnownFile>;

/// The digests of files, read only when their stamps are new. It looks at each file once.
class FileTable {
public:
    /// Uses `known`, and keeps it current.
    explicit FileTable(KnownFiles& known) : known_(&known) {}

    /// Nothing if the file is absent.
    std::optional<Digest> digest(const std::string& path);

private:
    std::optional<Digest> look_at(const std::string& path);

    KnownFiles* known_;
    std::map<std::string, std::optional<Digest>> seen_;
};

}  // namespace animspec::batch
