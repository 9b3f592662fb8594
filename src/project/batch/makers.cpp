#include "project/batch/makers.hpp"

namespace animspec::batch {

void Makers::learn(const std::vector<Target>& targets) {
    by_real_path_.clear();
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (!targets[index].claims) continue;
        for (const std::string& path : *targets[index].claims)
            by_real_path_.try_emplace(real(path), index, path);
    }
}

std::vector<Supply> Makers::supplies_of(const Target& target, std::size_t index) {
    std::vector<Supply> supplies;
    for (const FileVersion& input : target.record.inputs) {
        const auto found = by_real_path_.find(real(input.first));
        if (found != by_real_path_.end() && found->second.first != index)
            supplies.push_back({input, found->second.first, found->second.second});
    }
    return supplies;
}

/// A project has many files in few folders, so each folder is resolved once.
const std::string& Makers::real(const std::string& path) {
    if (const auto known = real_paths_.find(path); known != real_paths_.end()) return known->second;
    const Path spelt(path);
    std::error_code ignored;
    const bool is_plain = spelt.has_parent_path() && spelt.has_filename() && spelt.filename() != "." &&
                          spelt.filename() != ".." && !std::filesystem::is_symlink(spelt, ignored);
    std::string found = is_plain ? real(spelt.parent_path()) / spelt.filename() : real_path(spelt);
    return real_paths_[path] = std::move(found);
}

}  // namespace animspec::batch
