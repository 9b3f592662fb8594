#pragma once

#include <optional>
#include <string>

namespace animspec::python {

/// A text file's bytes as UTF-8, without a byte order mark. Valid UTF-8 stays, whatever a `coding:` line
/// says, since editors convert files and leave that line. Other bytes are in the declared encoding, or
/// else Windows-1252. Nothing if the bytes do not fit the encoding that the file declares.
std::optional<std::string> decode_text(std::string bytes);

}  // namespace animspec::python
