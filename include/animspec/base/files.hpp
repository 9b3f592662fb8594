#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "animspec/base/code.hpp"

namespace animspec {

using Path = std::filesystem::path;

/// The bytes of a regular file. Throws a `Failure` with the code `on_failure`.
std::string read_file(const Path& path, Code on_failure);

/// Writes through a temporary file and renames it, so that `path` holds either its old bytes or all
/// the new ones. Creates missing folders. Throws a `write-failed` `Failure`.
void write_file_atomically(const Path& path, std::string_view bytes);

/// The same for bytes that lie in several pieces, which saves joining them.
void write_file_atomically(const Path& path, std::span<const std::string_view> pieces);

bool is_file(const Path& path);

}  // namespace animspec
