#include "platform/descriptor.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace animspec {

std::optional<std::string> Descriptor::read_start(std::size_t most) const {
    struct stat status {};
    if (fstat(number_, &status) != 0) return std::nullopt;
    std::string bytes(std::min<std::size_t>(status.st_size, most), '\0');
    for (std::size_t filled = 0; filled < bytes.size();) {
        const ssize_t count =
            pread(number_, &bytes[filled], bytes.size() - filled, static_cast<off_t>(filled));
        if (count < 0 && errno != EINTR) return std::nullopt;
        if (count == 0) bytes.resize(filled);
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return bytes;
}

bool Descriptor::write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = write(number_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool Descriptor::close() {
    return !is_open() || ::close(std::exchange(number_, -1)) == 0;
}

}  // namespace animspec
