#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "animspec/base/files.hpp"

namespace animspec::gltf {

/// The file that a relative URI in `document` names. None for a data URI, or one that is not relative.
std::optional<Path> sidecar_path(std::string_view uri, const Path& document);

/// The bytes of a data URI or a sidecar. Anything else is refused, and never fetched.
std::string load_uri(std::string_view uri, const Path& document);

/// "image/png" for "data:image/png;base64,...", and "" for other kinds of URI.
std::string_view data_uri_type(std::string_view uri);

}  // namespace animspec::gltf
