#pragma once

#include <cerrno>
#include <span>
#include <string>
#include <string_view>

#include "base/code.hpp"
#include "platform/paths.hpp"

namespace animspec {

/// The bytes of a regular file. Throws a `Failure` with the code `on_failure`.
std::string read_file(const Path& path, Code on_failure);

/// Up to `size` bytes from the start of a regular file. Empty if it cannot be read.
std::string read_start(const Path& path, std::size_t size);

/// Writes through a temporary file and renames it, so that `path` holds either its old bytes or all
/// the new ones. Creates missing folders. Throws a `write-failed` `Failure`.
void write_file_atomically(const Path& path, std::string_view bytes);

/// The same for bytes that lie in several pieces, which saves joining them.
void write_file_atomically(const Path& path, std::span<const std::string_view> pieces);

/// A hidden name with this process's id in it.
std::string temporary_name(const std::string& label);

/// Removes what killed processes left in a folder under such names.
void remove_stale_temporaries(const Path& folder);

/// Throws the `write-failed` `Failure` for an `errno`.
[[noreturn]] void fail_to_write(const Path& path, int error = errno);

/// What an `errno` means, in lower case.
std::string error_text(int error = errno);

}  // namespace animspec
