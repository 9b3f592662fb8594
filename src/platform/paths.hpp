// Questions about paths. None throws: a path that cannot be reached is no file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animspec {

using Path = std::filesystem::path;

bool is_file(const Path& path);
bool is_folder(const Path& path);
bool is_same_file(const Path& a, const Path& b);

/// What a folder holds, sorted by name. If it cannot all be read, `error` says why.
std::vector<std::filesystem::directory_entry> entries_in(const Path& folder, std::error_code& error);

/// In lower case, with its dot.
std::string extension_of(const Path& path);

/// Absolute and tidy. A ".." stays, since what it means depends on links.
Path full_path(const Path& path);

/// The same file without "." and needless "..". Links are resolved only if a ".." leads out of one.
Path tidy_path(const Path& path);

/// `root / relative`: normal, with no slash at the end, and "." for the working directory.
Path tidy_join(const Path& root, const Path& relative);

/// Where a path leads once every link is followed, even to something that does not exist yet. Absolute.
Path real_path(const Path& path);

/// Whether `path` starts with `folder`, as both are written.
bool is_spelt_in(const Path& path, const Path& folder);

/// Whether `path` leads to `folder` or below it, once links are followed.
bool lies_in(const Path& path, const Path& folder);

constexpr std::string_view kProjectFileName = "animspec.toml";
/// A project without that file has its specs here.
constexpr std::string_view kStudioSpecs = ".studio/specs/animations";

/// The nearest folder, from `start` up, that holds `name`. It is relative if `start` is.
std::optional<Path> nearest_with(const Path& start, std::string_view name);

/// The nearest with a project's file, or else with the .studio layout.
std::optional<Path> project_root_above(const Path& start);

/// The working directory and the project above `file`: where a stranger may have put links.
std::vector<Path> checkout_folders(const Path& file);

/// Where `path` first leaves one of `folders` through a link, if it does.
std::optional<Path> stray_link_on(const Path& path, const std::vector<Path>& folders);

}  // namespace animspec
