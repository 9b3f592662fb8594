#include "project/batch/file_table.hpp"

#include <sys/stat.h>

#include <ctime>

namespace animspec::batch {
namespace {

constexpr std::int64_t kSecond = 1'000'000'000;

std::int64_t nanoseconds_of(const timespec& time) {
    // Unsigned, since a file can claim any year.
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * kSecond + time.tv_nsec);
}

}  // namespace

std::optional<Stamp> stamp_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    return Stamp{status.st_size, nanoseconds_of(status.st_mtim), nanoseconds_of(status.st_ctim),
                 status.st_ino};
}

bool has_settled(std::int64_t file_time) {
    // The kernel's tick is at most 10 ms. A file system that keeps no fractions may count in twos.
    const std::int64_t margin = file_time % kSecond == 0 ? 3 * kSecond : kSecond / 40;
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    return file_time < nanoseconds_of(now) - margin;
}

std::optional<Digest> FileTable::digest(const std::string& path) {
    const auto [entry, is_new] = seen_.try_emplace(path);
    if (is_new) entry->second = look_at(path);
    return entry->second;
}

std::optional<Digest> FileTable::look_at(const std::string& path) {
    const std::optional<Stamp> stamp = stamp_of(path);
    if (const auto known = known_->find(path); known != known_->end()) {
        if (known->second.stamp == stamp) return known->second.digest;
        known_->erase(known);
    }
    // Judged before reading, so that an edit during the read changes the stamp.
    const bool settled = stamp && has_settled(stamp->changed);
    const std::optional<Digest> found = digest_of_path(path);
    if (settled && found) (*known_)[path] = {*stamp, *found};
    return found;
}

}  // namespace animspec::batch
