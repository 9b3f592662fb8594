// Questions about paths. None throws: a path that cannot be reached is no file.
#pragma once

#include <filesystem>
#include <string>

namespace animspec {

using Path = std::filesystem::path;

bool is_file(const Path& path);
bool is_folder(const Path& path);
bool is_same_file(const Path& a, const Path& b);

/// In lower case, with its dot.
std::string extension_of(const Path& path);

/// Absolute and tidy. A ".." stays, since what it means depends on links.
Path full_path(const Path& path);

/// The same file without "." and needless "..". Links are resolved only if a ".." leads out of one.
Path tidy_path(const Path& path);

}  // namespace animspec
