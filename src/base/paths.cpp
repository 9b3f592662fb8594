#include "animspec/base/paths.hpp"

#include <algorithm>

#include "animspec/base/text.hpp"

namespace animspec {
namespace {

bool climbs(const Path& path) {
    return std::find(path.begin(), path.end(), "..") != path.end();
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

}  // namespace animspec
