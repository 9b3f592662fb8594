#include "project/batch/folders.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/text.hpp"
#include "platform/files.hpp"

namespace animspec::batch {
namespace {

void create_folder_of(const Path& file, const std::string& blamed) {
    std::error_code error;
    if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
    if (error) fail_to_write(blamed, error.value());
}

void write_if_changed(const Path& path, std::string_view bytes) {
    if (contents_if_readable(path) != bytes) write_file_atomically(path, bytes);
}

}  // namespace

void CacheFolder::refuse_links() const {
    for (const Path& path : {folder_, folder_ / "lock", folder_ / "records", folder_ / ".gitignore"}) {
        std::error_code ignored;
        if (!std::filesystem::is_symlink(path, ignored)) continue;
        throw Failure(Code::WriteFailed, in_quotes(path.string()) + " is a link",
                      "under --no-exec the cache is never written through one: remove it");
    }
}

void CacheFolder::lock(const std::function<void()>& waiting) {
    const Path path = folder_ / "lock";
    create_folder_of(path, path.string());
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file.is_open()) fail_to_write(path);
    // Unlike flock's, this kind of lock is not inherited by the processes that run specs.
    struct flock whole {};
    whole.l_type = F_WRLCK;
    if (fcntl(file.get(), F_SETLK, &whole) != 0) {
        if (waiting && (errno == EAGAIN || errno == EACCES)) waiting();
        while (fcntl(file.get(), F_SETLKW, &whole) != 0) {
            if (errno != EINTR) fail_to_write(path);
        }
    }
    lock_ = std::move(file);
    remove_stale_temporaries(folder_);
    write_if_changed(folder_ / ".gitignore", "*\n");
}

Cache CacheFolder::load() const {
    return decode_cache(contents_if_readable(folder_ / "records").value_or(""));
}

void CacheFolder::save(const Cache& cache) const {
    if (lock_.is_open()) write_if_changed(folder_ / "records", encode_cache(cache));
}

Staging::Staging(const Path& out) : folder_(out / temporary_name("outputs")) {}

Staging::~Staging() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Staging::hold(std::string_view bytes, const std::string& destination) {
    const Path path = folder_ / std::to_string(serial_++);
    create_folder_of(path, destination);
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.is_open() || !file.write_all(bytes) || !file.close()) fail_to_write(destination);
    return path.string();
}

std::optional<Stamp> publish(const std::string& held, const std::string& destination) {
    const std::optional<Stamp> before = stamp_of(held);
    const bool settled = before && has_settled(before->modified);
    create_folder_of(destination, destination);
    if (std::rename(held.c_str(), destination.c_str()) != 0) {
        if (errno != EXDEV) fail_to_write(destination);
        write_file_atomically(destination, read_file(held, Code::WriteFailed));
        return std::nullopt;
    }
    const std::optional<Stamp> after = stamp_of(destination);
    const bool untouched =
        settled && after && after->modified == before->modified && after->inode == before->inode;
    return untouched ? after : std::nullopt;
}

std::optional<std::string> contents_if_readable(const Path& path) {
    if (!is_file(path)) return std::nullopt;
    try {
        return read_file(path, Code::WriteFailed);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

}  // namespace animspec::batch
