#include "project/glob.hpp"

#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <clocale>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "compile/spec_file.hpp"

namespace animspec {
namespace {

using GlobParts = std::span<const std::string>;

std::vector<std::string> parts_of_path(const Path& path) {
    std::vector<std::string> parts;
    for (const Path& part : path.lexically_normal().relative_path()) {
        const bool repeats = part == "**" && !parts.empty() && parts.back() == "**";
        if (!part.empty() && part != "." && !repeats) parts.push_back(part.string());
    }
    return parts;
}

bool spelling_matches(const std::string& pattern, const std::string& name, int flags) {
    // A folder may be called "[old]".
    if (pattern == name) return true;
    const auto matches = [&] { return fnmatch(pattern.c_str(), name.c_str(), flags | FNM_NOESCAPE) == 0; };
    if (is_ascii(name)) return matches();
    // In the C locale, ? would match one byte of a character.
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = uselocale(utf8);
    const bool result = matches();
    uselocale(before);
    return result;
}

bool name_matches(const std::string& pattern, const std::string& name, int flags) {
    if (spelling_matches(pattern, name, flags)) return true;
    return has_spec_ending(name) && spelling_matches(pattern, clip_name_of(name) + ".spec.py", flags);
}

/// Whether the pattern matches the path, or a folder above it.
bool start_matches(GlobParts pattern, GlobParts path) {
    if (pattern.empty()) return true;
    if (path.empty()) return false;
    if (pattern.front() == "**")
        return start_matches(pattern.subspan(1), path) || start_matches(pattern, path.subspan(1));
    return name_matches(pattern.front(), path.front(), 0) &&
           start_matches(pattern.subspan(1), path.subspan(1));
}

class GlobWalk {
public:
    explicit GlobWalk(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

    void match(const Path& path, GlobParts parts) {
        if (parts.empty()) {
            take_named(path);
        } else if (parts.front() == "**") {
            static const std::vector<std::string> specs{"*.spec.py"};
            for (const Path& folder : folders_from(path))
                match(folder, parts.size() > 1 ? parts.subspan(1) : GlobParts(specs));
        } else if (parts.front().find_first_of("*?[") == std::string::npos) {
            match(path / parts.front(), parts.subspan(1));
        } else {
            match_wildcard(path, parts);
        }
    }

    std::vector<Path> finish() { return std::move(files_); }

private:
    using Entry = std::filesystem::directory_entry;
    using Identity = std::pair<dev_t, ino_t>;

    static Identity identity_of(const Path& folder) {
        struct stat status {};
        return stat(folder.c_str(), &status) == 0 ? Identity(status.st_dev, status.st_ino) : Identity();
    }

    void take_named(const Path& path) {
        static const std::vector<std::string> all_below{"**"};
        if (is_folder(path)) {
            match(path, all_below);
        } else if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored_))) {
            files_.push_back(path.lexically_normal());
        }
    }

    void match_wildcard(const Path& folder, GlobParts parts) {
        const bool last = parts.size() == 1;
        for (const Entry& entry : entries_of(folder)) {
            if (entry.is_directory(ignored_) == last ||
                !name_matches(parts.front(), entry.path().filename(), FNM_PERIOD))
                continue;
            if (last) files_.push_back(entry.path().lexically_normal());
            if (!last) match(entry.path(), parts.subspan(1));
        }
    }

    /// Sorted by name. Each folder is read once.
    const std::vector<Entry>& entries_of(const Path& folder) {
        const auto [place, is_new] = listings_.try_emplace(folder.string());
        if (!is_new) return place->second;
        std::error_code error;
        place->second = entries_in(folder, error);
        if (error && is_folder(folder)) {
            diagnostics_->add({.code = Code::NoAnimation,
                               .message = "cannot read this folder: " + to_lower(error.message()),
                               .span = {folder.lexically_normal().string()},
                               .severity = Severity::Warning});
        }
        return place->second;
    }

    /// `top` and the folders below it. Links come last, so that a folder goes by its own name if it can.
    std::vector<Path> folders_from(const Path& top) {
        // A link to a folder above would bring in all that lies beside `top`.
        std::set<Identity> seen;
        for (Path above = std::filesystem::canonical(top, ignored_); above.has_relative_path();) {
            above = above.parent_path();
            seen.insert(identity_of(above));
        }
        std::vector<Path> folders;
        for (std::deque<Path> waiting{top}; !waiting.empty();) {
            const Path folder = std::move(waiting.front());
            waiting.pop_front();
            if (!seen.insert(identity_of(folder)).second) continue;
            folders.push_back(folder);
            for (const Entry& entry : entries_of(folder)) {
                if (entry.is_directory(ignored_) && !entry.path().filename().native().starts_with('.'))
                    waiting.insert(entry.is_symlink(ignored_) ? waiting.end() : waiting.begin(),
                                   entry.path());
            }
        }
        return folders;
    }

    Diagnostics* diagnostics_;
    std::map<std::string, std::vector<Entry>> listings_;
    std::vector<Path> files_;
    std::error_code ignored_;
};

}  // namespace

std::vector<Path> expand_glob(const Path& root, const std::string& pattern, Diagnostics& diagnostics) {
    GlobWalk walk(diagnostics);
    walk.match(pattern.starts_with('/') ? Path("/") : root, parts_of_path(pattern));
    return walk.finish();
}

void exclude_glob(const Path& root, const std::string& pattern, std::vector<Path>& files) {
    const std::vector<std::string> parts = parts_of_path(pattern);
    const Path here = std::filesystem::current_path();
    const Path base = pattern.starts_with('/') ? Path("/") : (here / root).lexically_normal();
    std::erase_if(files, [&](const Path& file) {
        return start_matches(parts, parts_of_path((here / file).lexically_normal().lexically_relative(base)));
    });
}

}  // namespace animspec
