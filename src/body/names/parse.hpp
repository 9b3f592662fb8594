#pragma once

#include <string>
#include <string_view>

#include "body/names/vocabulary.hpp"
#include "body/role.hpp"

namespace animspec::naming {

/// What a bone's name says, before the hierarchy is consulted.
struct BoneName {
    Word part = Word::Unknown;  ///< "upper" and "arm" together are `UpperArm`; a bare "arm" stays `Arm`.
    Side side = Side::Centre;
    Word level = Word::Unknown;  ///< `Upper`, `Lower`, or a finger's `Proximal` to `Metacarpal`.
    std::string place;           ///< Of a creature's leg: "front", "mid_back".
    std::string number;          ///< The first digits after the part.
    bool number_attached = false;
    bool is_helper = false;  ///< A twist, control or end bone.
    bool is_tip = false;
    bool is_twist = false;           ///< And no control.
    Word said_part = Word::Unknown;  ///< `part`, even where that is later distrusted.
    bool is_facial = false;          ///< A lip, a brow and the like.
    bool is_deform = false;
    int strange_words = 0;  ///< Words that no scheme has, or that contradict the others.
    std::string stem;       ///< All of it but the side, which a bone shares with its twin.
};

BoneName parse_name(std::string_view name);

constexpr bool is_named_finger(Word part) {
    return part >= Word::Thumb;
}

/// Segment 0 to 2 of digit 0 (the thumb) to 4.
constexpr Part finger_part(int digit, int segment) {
    return static_cast<Part>(static_cast<int>(Part::Thumb1) + 3 * digit + segment);
}

constexpr int digit_of(Word finger) {
    return static_cast<int>(finger) - static_cast<int>(Word::Thumb);
}

/// A name that means just this role.
BoneName name_of_role(Role role);

}  // namespace animspec::naming
