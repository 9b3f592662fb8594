#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "project/batch/target.hpp"

namespace animspec::batch {

/// An input of one target that another writes.
struct Supply {
    FileVersion input;
    std::size_t maker = 0;  ///< Among the targets.
    std::string output;     ///< As its maker spells it.
};

/// Finds which target writes a file, however its path is spelt or linked.
class Makers {
public:
    /// Takes in the targets' claims as they are now.
    void learn(const std::vector<Target>& targets);

    /// For the files that a target read or looked for.
    std::vector<Supply> supplies_of(const Target& target, std::size_t index);

private:
    const std::string& real(const std::string& path);

    std::unordered_map<std::string, std::pair<std::size_t, std::string>> by_real_path_;
    std::unordered_map<std::string, std::string> real_paths_;
};

}  // namespace animspec::batch
