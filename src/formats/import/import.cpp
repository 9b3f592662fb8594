#include "formats/import/import.hpp"

#include <algorithm>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/fbx/fbx.hpp"

namespace animspec::importing {
namespace {

/// Without a byte order mark and leading space.
std::string_view from_first_word(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
}

}  // namespace

std::optional<Format> format_of(std::string_view bytes, const Path& path) {
    const std::string_view start = from_first_word(bytes);
    if (start.starts_with("glTF") || start.starts_with('{')) return std::nullopt;
    if (start.starts_with("Kaydara FBX") || start.starts_with("; FBX") ||
        start.starts_with("FBXHeaderExtension"))
        return Format::Fbx;
    if (bvh::has_signature(bytes)) return Format::Bvh;
    const std::string extension = extension_of(path);
    if (extension == ".fbx") return Format::Fbx;
    if (extension == ".bvh") return Format::Bvh;
    return std::nullopt;
}

Asset read_asset(std::string_view bytes, Format format, const Path& path, ReadLog& reads) {
    try {
        return format == Format::Bvh ? bvh::read_asset(bytes, path)
                                     : fbx::read_asset(from_first_word(bytes), path, reads);
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        diagnostic.message.insert(0, "cannot use " + in_quotes(path.string()) + ": ");
        throw Failure(std::move(diagnostic));
    }
}

}  // namespace animspec::importing
