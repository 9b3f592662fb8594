#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace animspec::gltf {

std::string decode_base64(std::string_view text);

/// The file that a relative URI in `document` names. None for a data URI, or one that is not relative.
std::optional<Path> sidecar_path(std::string_view uri, const Path& document);

// What these two read ends up in an output, and a stranger may have written the URI. Each takes a data URI,
// or a file of the right kind in the right place. Anything else is refused, and never fetched.

std::string load_buffer(std::string_view uri, const Path& document);

struct LoadedImage {
    std::string bytes;
    std::string type;  ///< Such as "image/png".
};

/// `stated_type` serves only for a data URI whose content is of no known kind.
LoadedImage load_image(std::string_view uri, std::string_view stated_type, const Path& document);

}  // namespace animspec::gltf
