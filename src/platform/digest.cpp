#include "platform/digest.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <vector>

#include "platform/descriptor.hpp"

namespace animspec {
namespace {

constexpr std::size_t kDigitsInHalf = 16;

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
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error))
        names.push_back(entry->path().filename().string());
    if (error) return std::nullopt;
    std::sort(names.begin(), names.end());
    std::string listing = "/";  // An empty folder differs from an empty file.
    for (const std::string& name : names) listing.append(name).push_back('/');
    return digest_of(listing);
}

}  // namespace

std::string Digest::hex() const {
    std::array<char, 2 * kDigitsInHalf + 1> text{};
    std::snprintf(text.data(), text.size(), "%016" PRIx64 "%016" PRIx64, high, low);
    return text.data();
}

std::optional<Digest> Digest::from_hex(std::string_view text) {
    if (text.size() != 2 * kDigitsInHalf) return std::nullopt;
    const auto parse = [](const char* first, std::uint64_t& half) {
        return std::from_chars(first, first + kDigitsInHalf, half, 16).ptr == first + kDigitsInHalf;
    };
    Digest digest;
    if (parse(text.data(), digest.high) && parse(text.data() + kDigitsInHalf, digest.low)) return digest;
    return std::nullopt;
}

Digest digest_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

std::optional<Digest> digest_of_path(const Path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    if (S_ISDIR(status.st_mode)) return digest_of_folder(path);
    return S_ISREG(status.st_mode) ? digest_of_file(path) : std::nullopt;
}

}  // namespace animspec
