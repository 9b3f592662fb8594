#pragma once

#include <string>
#include <string_view>

#include "platform/paths.hpp"

namespace animspec::script {

/// A file's bytes as UTF-8 with no byte order mark, read as Python reads them: in the encoding that a coding
/// line names, or else as UTF-8. Throws a `Failure` at the first byte that does not fit.
std::string decode_text(std::string bytes, const Path& path);

}  // namespace animspec::script
