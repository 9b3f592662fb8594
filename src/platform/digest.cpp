#include "platform/digest.hpp"

#include <fcntl.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cerrno>

#include "platform/descriptor.hpp"

namespace animspec {
namespace {

/// In pieces, so that a large file takes no memory.
std::optional<Digest> digest_of_file(const Path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file.is_open()) return std::nullopt;
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    std::array<char, 65536> piece;
    while (const ssize_t count = read(file.get(), piece.data(), piece.size())) {
        if (count < 0 && errno != EINTR) return std::nullopt;
        if (count > 0) XXH3_128bits_update(&state, piece.data(), static_cast<std::size_t>(count));
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(&state);
    return Digest{hash.high64, hash.low64};
}

std::optional<Digest> digest_of_folder(const Path& path) {
    std::error_code error;
    std::string listing = "/";  // An empty folder differs from an empty file.
    for (const auto& entry : entries_in(path, error)) listing.append(entry.path().filename()).push_back('/');
    return error ? std::nullopt : std::optional(digest_of(listing));
}

}  // namespace

Digest digest_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

std::optional<Digest> digest_of_path(const Path& path) {
    if (is_file(path)) return digest_of_file(path);
    return is_folder(path) ? digest_of_folder(path) : std::nullopt;
}

}  // namespace animspec
