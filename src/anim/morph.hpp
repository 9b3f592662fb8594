#pragma once

#include <string>
#include <vector>

#include "anim/skeleton.hpp"

namespace animspec {

/// One slider of a face: a morph target of a mesh, or an expression, which works several targets.
struct Morph {
    struct Bind {
        int morph = 0;
        double weight = 1;
    };

    std::string name;
    BoneIndex holder = kNoBone;  ///< The node that has a target's mesh.
    float rest = 0;              ///< Its weight where no clip keys it.
    std::vector<Bind> binds;     ///< An expression's.
    std::string other_name;      ///< What the file calls a standard expression, if not by that name.

    bool is_expression() const { return holder == kNoBone; }
};

/// The targets of each node stand together, in the mesh's order. Expressions come last.
using Morphs = std::vector<Morph>;

/// How far each morph is from its weight at rest. It may be empty if all are at rest.
using MorphOffsets = std::vector<float>;

}  // namespace animspec
