#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace animspec::python {

/// The size of the ASCII that starts `text`.
std::size_t ascii_size(std::string_view text);

/// A text file's bytes as UTF-8, without a byte order mark. Valid UTF-8 stays, whatever a `coding:` line
/// says, since editors convert files and leave that line. Other bytes are in the declared encoding, or
/// else Windows-1252. Nothing if the bytes do not fit the encoding that the file declares.
std::optional<std::string> decode_text(std::string bytes);

}  // namespace animspec::python
