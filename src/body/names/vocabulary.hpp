// The words that bone names are made of, in every common scheme.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace animspec::naming {

// clang-format off
enum class Word {
    Unknown, Number,
    Filler,  ///< Says nothing about the part: "mixamorig", "jnt".
    Deform,  ///< Rigify's mark on the bones that move the mesh.
    Helper, Twist, Tip,
    Facial, Body,
    Left, Right, FrontLeft, FrontRight, BackLeft, BackRight,
    Upper, Lower, Fore, Front, Mid, Back,
    Proximal, Intermediate, Distal, Metacarpal,
    // Parts of the body from here on.
    Root, Hip, Pelvis, Spine, Chest, Neck, Head, Eye,
    Shoulder, Arm, UpperArm, LowerArm, Hand,
    Leg, UpperLeg, LowerLeg, Foot, Toe,
    Finger, Thumb, Index, Middle, Ring, Little,
};
// clang-format on

struct Token {
    std::string text;  ///< In lower case.
    Word word = Word::Unknown;
    bool attached = false;  ///< No separator stands before it.
};

/// A name without the namespace of "mixamorig:Hips" or "Armature|Hips".
std::string_view without_namespace(std::string_view name);

/// The Japanese words of MikuMikuDance's names, translated. Any other name stays as it is.
std::string in_english(std::string_view name);

/// Splits at separators, digits and capitals, and between known words that are run together.
std::vector<Token> tokens_of(std::string_view written);

}  // namespace animspec::naming
