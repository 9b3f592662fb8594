// The places on disk that a build works in.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "platform/descriptor.hpp"
#include "platform/files.hpp"
#include "project/batch/cache.hpp"

namespace animspec::batch {

/// The project's `.animspec-cache`.
class CacheFolder {
public:
    explicit CacheFolder(const Path& root) : folder_((root / ".animspec-cache").lexically_normal()) {}

    /// Throws a `write-failed` `Failure` if the folder or a file in it is a link, which could lead anywhere.
    void refuse_links() const;

    /// Keeps other builds out until this object or the process ends. Throws a `write-failed` `Failure`.
    void lock(const std::function<void()>& waiting);
    Cache load() const;

    /// Does nothing without the lock. Throws a `write-failed` `Failure`.
    void save(const Cache& cache) const;

private:
    Path folder_;
    Descriptor lock_;
};

/// A hidden folder among the outputs, where they wait until it is known that no two share a name.
class Staging {
public:
    explicit Staging(const Path& out);
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// Returns the file that holds the bytes. Thread-safe. Throws a `Failure` that names `destination`.
    std::string hold(std::string_view bytes, const std::string& destination);

private:
    Path folder_;
    std::atomic<unsigned> serial_{0};
};

/// Moves a held file into place, all at once. Returns its stamp, if any later edit is sure to change that.
std::optional<Stamp> publish(const std::string& held, const std::string& destination);

std::optional<std::string> contents_if_readable(const Path& path);

}  // namespace animspec::batch
