#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "platform/descriptor.hpp"

namespace animspec {
namespace {

constexpr std::string_view kTemporaryPrefix = ".animspec-";
constexpr std::string_view kTemporarySuffix = ".tmp";

bool is_stale_temporary(std::string_view name) {
    if (!name.starts_with(kTemporaryPrefix) || !name.ends_with(kTemporarySuffix)) return false;
    pid_t owner = 0;
    const char* end = std::from_chars(&name[kTemporaryPrefix.size()], &name.back(), owner).ptr;
    if (owner <= 0 || *end != '-') return false;
    // In a container, every run may have the same id. Signal 0 only asks whether the process exists.
    return owner == getpid() || (kill(owner, 0) != 0 && errno == ESRCH);
}

bool write_and_close(Descriptor& file, std::span<const std::string_view> pieces) {
    for (const std::string_view piece : pieces) {
        if (!file.write_all(piece)) return false;
    }
    return file.close();
}

/// Beside `target`, so that renaming is atomic, and unique among processes and threads.
Path temporary_beside(const Path& target) {
    static std::atomic<unsigned> serial{0};
    return target.parent_path() / temporary_name(std::to_string(serial++));
}

/// Renaming onto a link would replace the link, and not the file that it stands for, which need not exist
/// yet.
Path behind_links(const Path& path) {
    constexpr int kMostLinks = 40;
    Path target = path;
    for (int links = 0; links <= kMostLinks; ++links) {
        std::error_code no_link;
        const Path next = std::filesystem::read_symlink(target, no_link);
        if (no_link) return target;
        target = target.parent_path() / next;
    }
    fail_to_write(path, ELOOP);
}

}  // namespace

std::string error_text(int error) {
    return to_lower(std::generic_category().message(error));
}

void fail_to_write(const Path& path, int error) {
    throw Failure(Code::WriteFailed, "cannot write " + in_quotes(path.string()) + ": " + error_text(error));
}

std::string read_file(const Path& path, Code on_failure) {
    const auto failure = [&](const std::string& cause) {
        return Failure(on_failure, "cannot read " + in_quotes(path.string()) + ": " + cause);
    };
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (!file.is_open() || fstat(file.get(), &status) != 0) throw failure(error_text());
    if (!S_ISREG(status.st_mode))
        throw failure(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");

    std::optional<std::string> bytes = file.read_start();
    if (!bytes) throw failure(error_text());
    return std::move(*bytes);
}

std::string read_start(const Path& path, std::size_t size) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    return file.read_start(size).value_or("");
}

void write_file_atomically(const Path& path, std::string_view bytes) {
    write_file_atomically(path, std::span(&bytes, 1));
}

void write_file_atomically(const Path& path, std::span<const std::string_view> pieces) {
    struct stat existing {};
    const bool exists = stat(path.c_str(), &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode)) {
        // A device such as /dev/null must be written to, never replaced.
        Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!device.is_open() || !write_and_close(device, pieces)) fail_to_write(path);
        return;
    }

    const Path target = behind_links(path);
    std::error_code error;
    if (!exists && target.has_parent_path()) std::filesystem::create_directories(target.parent_path(), error);
    if (error) fail_to_write(path, error.value());

    const Path temporary = temporary_beside(target);
    unlink(temporary.c_str());  // The name can be foreseen, so a link may be lying in wait there.
    Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.is_open()) fail_to_write(path);
    if (exists) fchmod(file.get(), existing.st_mode & 0777U);
    if (!write_and_close(file, pieces) || rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(temporary.c_str());
        fail_to_write(path, cause);
    }
}

std::string temporary_name(const std::string& label) {
    return std::string(kTemporaryPrefix) + std::to_string(getpid()) + "-" + label +
           std::string(kTemporarySuffix);
}

void remove_stale_temporaries(const Path& folder) {
    std::error_code ignored;
    for (const auto& entry : entries_in(folder, ignored)) {
        if (is_stale_temporary(entry.path().filename().native())) std::filesystem::remove_all(entry, ignored);
    }
}

}  // namespace animspec
