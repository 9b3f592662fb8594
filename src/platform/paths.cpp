#include "platform/paths.hpp"

#include <deque>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

bool climbs(const Path& path) {
    return std::ranges::count(path, "..") > 0;
}

}  // namespace

bool is_file(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

bool is_folder(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

bool is_same_file(const Path& a, const Path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

std::vector<std::filesystem::directory_entry> entries_in(const Path& folder, std::error_code& error) {
    std::vector<std::filesystem::directory_entry> entries;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error))
        entries.push_back(*entry);
    std::ranges::sort(entries, {},
                      [](const auto& entry) -> std::string_view { return entry.path().native(); });
    return entries;
}

std::string extension_of(const Path& path) {
    return to_lower(path.extension().string());
}

Path full_path(const Path& path) {
    std::error_code error;
    Path full = std::filesystem::absolute(path, error);
    if (error) return path;
    if (!climbs(full)) full = full.lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

Path tidy_path(const Path& path) {
    Path normal = path.lexically_normal();
    if (!climbs(path) || is_same_file(path, normal)) return normal;
    std::error_code error;
    const Path real = std::filesystem::canonical(path, error);
    return error ? normal : real;
}

Path tidy_join(const Path& root, const Path& relative) {
    const Path joined = (root / relative).lexically_normal();
    if (joined.empty()) return ".";
    return joined.has_filename() ? joined : joined.parent_path();
}

std::optional<Path> nearest_with(const Path& start, std::string_view name) {
    std::error_code ignored;
    Path folder = tidy_join(start, {});
    for (Path full = tidy_join(std::filesystem::absolute(folder, ignored), {});; full = full.parent_path()) {
        if (std::filesystem::exists(folder / name, ignored)) return folder;
        if (!full.has_relative_path()) return std::nullopt;
        folder = tidy_join(folder, "..");
    }
}

std::optional<Path> project_root_above(const Path& start) {
    const std::optional<Path> root = nearest_with(start, kProjectFileName);
    return root ? root : nearest_with(start, kStudioSpecs);
}

Path real_path(const Path& path) {
    constexpr int kMostLinks = 40;
    const Path full = full_path(path);
    std::deque<Path> ahead(full.begin(), full.end());
    Path real;
    for (int links = 0; !ahead.empty();) {
        const Path part = std::move(ahead.front());
        ahead.pop_front();
        if (part == "..") real = real.parent_path();
        if (part.empty() || part == "." || part == "..") continue;
        std::error_code no_link;
        const Path target = std::filesystem::read_symlink(real / part, no_link);
        if (no_link || ++links > kMostLinks) {
            real /= part;
        } else {
            ahead.insert(ahead.begin(), target.begin(), target.end());
        }
    }
    return real;
}

bool is_spelt_in(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool lies_in(const Path& path, const Path& folder) {
    return is_spelt_in(real_path(path), real_path(folder));
}

std::vector<Path> checkout_folders(const Path& file) {
    std::vector<Path> folders{real_path(".")};
    if (const auto root = project_root_above(file.parent_path())) folders.push_back(real_path(*root));
    return folders;
}

std::optional<Path> stray_link_on(const Path& path, const std::vector<Path>& folders) {
    if (folders.empty()) return std::nullopt;
    Path reached = real_path(".");
    for (const Path& part : path) {
        Path next = real_path(reached / part);
        const auto is_left = [&](const Path& folder) {
            return is_spelt_in(reached, folder) && !is_spelt_in(next, folder);
        };
        if (part != ".." && !part.has_root_path() && std::ranges::any_of(folders, is_left)) return next;
        reached = std::move(next);
    }
    return std::nullopt;
}

}  // namespace animspec
