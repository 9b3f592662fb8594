#include "animspec/base/read_log.hpp"

#include <algorithm>

#include "animspec/base/diagnostic.hpp"

namespace animspec {

std::string ReadLog::read(const Path& path, Code on_failure) {
    try {
        std::string bytes = read_file(path, on_failure);
        add({path, hashes_ ? digest_of(bytes) : Digest{}});
        return bytes;
    } catch (const Failure&) {
        // A file that has appeared since then must count as a change.
        std::error_code ignored;
        if (std::filesystem::is_directory(path, ignored)) look_at(path);
        add({path, std::nullopt});
        throw;
    }
}

void ReadLog::look_at(const Path& path) {
    if (seen_.contains(full_path(path).native())) return;
    if (hashes_) return add({path, digest_of_path(path)});
    std::error_code ignored;
    const bool exists = is_file(path) || std::filesystem::is_directory(path, ignored);
    add({path, exists ? std::optional(Digest{}) : std::nullopt});
}

void ReadLog::add(const FileRead& file) {
    Path path = full_path(file.path);
    if (seen_.insert(path.native()).second) files_.push_back({std::move(path), file.digest});
}

void ReadLog::append(const std::vector<FileRead>& files) {
    for (const FileRead& file : files) add(file);
}

Path full_path(const Path& path) {
    std::error_code error;
    Path full = std::filesystem::absolute(path, error);
    if (error) return path;
    if (std::find(full.begin(), full.end(), "..") == full.end()) full = full.lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

}  // namespace animspec
