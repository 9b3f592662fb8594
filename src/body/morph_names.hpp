// Which morphs a name means, however it is spelt.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "anim/morph.hpp"

namespace animspec {

/// An index of a face's morphs, which must outlive it.
class MorphNames {
public:
    explicit MorphNames(const Morphs& morphs);

    /// An expression, or the targets of that name on every mesh. Empty if there is neither. An exact name is
    /// tried first. Then case, separators, the spelling of a side and an exporter's prefix do not count.
    std::vector<int> find(std::string_view name) const;

private:
    using Index = std::multimap<std::string, int>;

    std::vector<int> look_up(const Index& index, const std::string& key) const;

    const Morphs& morphs_;
    Index exact_;
    Index loose_;
    Index without_prefix_;
};

/// For each morph, the same one on the other side of the face, or else itself.
std::vector<int> morph_twins(const Morphs& morphs);

}  // namespace animspec
