#include "platform/read_log.hpp"

#include "base/diagnostic.hpp"

namespace animspec {

std::string ReadLog::read(const Path& path, Code on_failure) {
    try {
        std::string bytes = read_file(path, on_failure);
        add({path, hashes_ ? digest_of(bytes) : Digest{}});
        return bytes;
    } catch (const Failure&) {
        // A file that has appeared since then must count as a change.
        if (is_folder(path)) look_at(path);
        add({path, std::nullopt});
        throw;
    }
}

void ReadLog::look_at(const Path& path) {
    if (seen_.contains(full_path(path).native())) return;
    if (hashes_) return add({path, digest_of_path(path)});
    const bool exists = is_file(path) || is_folder(path);
    add({path, exists ? std::optional(Digest{}) : std::nullopt});
}

void ReadLog::add(const FileRead& file) {
    Path path = full_path(file.path);
    if (seen_.insert(path.native()).second) files_.push_back({std::move(path), file.digest});
}

void ReadLog::append(const std::vector<FileRead>& files) {
    for (const FileRead& file : files) add(file);
}

}  // namespace animspec
