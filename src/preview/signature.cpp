#include "preview/signature.hpp"

#include "platform/files.hpp"
#include "preview/subject.hpp"

namespace animspec::preview {

bool is_own_preview(const Path& path) {
    constexpr std::size_t kPastGifPalette = 1024;
    const std::string start = read_start(path, kPastGifPalette);
    if (start.starts_with("\x89PNG") || start.starts_with("GIF89a"))
        return start.find(kPictureSignature) != std::string::npos;
    return start.starts_with("<!doctype html>") && start.find("<title>animspec</title>") != std::string::npos;
}

}  // namespace animspec::preview
