// An exposure sheet: what a spec could state for each bone, hand and morph at every frame, and which of it is
// keyed.
#pragma once

#include <map>
#include <set>

#include "authoring/readout.hpp"
#include "solve/keys.hpp"

namespace animspec {

struct Column {
    enum class Kind { Bone, Shape, Morph };
    /// A bone's angles in radians, its location, and its scale. A shape has a weight for each, and a morph
    /// its offset.
    using Numbers = KeyCurve<9>::Numbers;

    Kind kind = Kind::Bone;
    int index = 0;  ///< Of the bone, the hand's bone or the morph.
    std::string name;
    bool is_optional = false;      ///< Other rigs have no such bone.
    std::vector<Numbers> numbers;  ///< For each frame, rounded.
    std::set<int> keys;
    int shape_column = -1;   ///< For a finger: what its angles add to,
    std::size_t finger = 0;  ///< and its place in a shape.

    static constexpr Numbers kNeutralBone{0, 0, 0, 0, 0, 0, 1, 1, 1};
    Numbers neutral() const { return kind == Kind::Bone ? kNeutralBone : Numbers{}; }
};

/// A point that must be where the clip has it: a joint, or one beside it that shows how its bone is turned.
struct Marker {
    BoneIndex bone = kNoBone;
    Vec3 local = Vec3::Zero();
};

struct Sheet {
    std::vector<Column> columns;  ///< Shapes, then bones with parents first, then morphs.
    std::map<int, Easing> poses;  ///< The frames that have keys, with the curve that leads on from each.
    std::set<int> landings;       ///< These stay among the poses.
    std::vector<Marker> markers;  ///< In the order of their bones.
    double hip_height = 1;        ///< What its lengths are for.
    bool loops = false;
    bool root_travels = false;
};

/// Fills in every frame of every column. Numbers are rounded as coarsely as `tolerance`, in metres, allows.
Sheet transcribe(const CompiledClip& clip, const Readout& readout, double tolerance);

/// Chooses few poses, their curves, and the fewest keys in them that keep every marker within `tolerance`.
void choose_keys(const CompiledClip& clip, const Readout& readout, double tolerance, Sheet& sheet);

}  // namespace animspec
