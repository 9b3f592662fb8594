#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "anim/skeleton.hpp"

namespace animspec {

/// The expressions that make up a gaze. Each is followed by its opposite, or follows it.
inline constexpr std::array<std::string_view, 4> kLookNames{"lookLeft", "lookRight", "lookUp", "lookDown"};

/// One slider of a face: a morph target of a mesh, or an expression, which works several targets.
struct Morph {
    struct Bind {
        int morph = 0;
        double weight = 1;
    };

    /// What an expression does to others while it shows: nothing, weakens them by its weight, or stops them.
    enum class Override { None, Blend, Block };

    std::string name;
    BoneIndex holder = kNoBone;  ///< The node that has a target's mesh.
    float rest = 0;              ///< Its weight where no clip keys it.
    std::vector<Bind> binds;     ///< An expression's.
    std::string other_name;      ///< What the file calls a standard expression, if not by that name.

    bool is_inferred = false;  ///< Its binds come from the names of targets, and not from the file.
    bool is_binary = false;    ///< It shows fully above a weight of a half, and else not at all.
    std::array<Override, 3> overrides{};  ///< Of blinks, looks and mouth shapes.
    double sight = 0;                     ///< For a look: how far from straight ahead it sees at full weight.
    std::array<double, 2> eye_turns{};    ///< And how far that turns the left and right eye's bone.

    bool is_expression() const { return holder == kNoBone; }
};

/// The targets of each node stand together, in the mesh's order. Expressions come last.
using Morphs = std::vector<Morph>;

/// How far each morph is from its weight at rest. It may be empty if all are at rest.
using MorphOffsets = std::vector<float>;

}  // namespace animspec
