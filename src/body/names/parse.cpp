#include "body/names/parse.hpp"
#include <utility>

namespace animspec::naming {
namespace {

void note_side(BoneName& name, Side side) {
    if (name.side == opposite(side)) ++name.strange_words;
    name.side = side;
}

void note_place(BoneName& name, std::string_view place) {
    if (!name.place.empty()) name.place += '_';
    name.place += place;
}

/// The more exact of two parts wins where one holds the other: "HandIndex1", "leg_thigh".
void note_part(BoneName& name, Word part) {
    const auto holds = [](Word whole, Word piece) {
        if (whole == Word::Hand) return piece >= Word::Finger;
        if (whole == Word::Finger) return is_named_finger(piece);
        if (whole == Word::Arm) return piece >= Word::Shoulder && piece <= Word::Hand;
        if (whole == Word::Leg) return piece == Word::Hip || (piece > Word::Leg && piece <= Word::Toe);
        return whole == Word::Unknown || (whole == Word::Foot && piece == Word::Toe);
    };
    if (holds(name.part, part)) {
        name.part = part;
    } else if (!holds(part, name.part)) {
        ++name.strange_words;
    }
}

void note_corner(BoneName& name, Word corner) {
    note_side(name, corner == Word::FrontLeft || corner == Word::BackLeft ? Side::Left : Side::Right);
    note_place(name, corner <= Word::FrontRight ? "front" : "back");
}

void note_token(BoneName& name, const Token& token) {
    switch (token.word) {
        case Word::Unknown:
            ++name.strange_words;
            break;
        case Word::Facial:
            name.is_facial = true;
            ++name.strange_words;
            break;
        case Word::Filler:
        case Word::Body:
            break;
        case Word::Number:
            if (name.number.empty() && (name.part != Word::Unknown || !name.place.empty())) {
                name.number = token.text;
                name.number_attached = token.attached;
            }
            break;
        case Word::Deform:
            name.is_deform = true;
            break;
        case Word::Helper:
            name.is_helper = true;
            break;
        // Character Creator has no neck but its "NeckTwist01".
        case Word::Twist:
            name.is_twist = name.part != Word::Neck;
            break;
        case Word::Tip:
            name.is_tip = true;
            break;
        case Word::Left:
            note_side(name, Side::Left);
            break;
        case Word::Right:
            note_side(name, Side::Right);
            break;
        case Word::FrontLeft:
        case Word::FrontRight:
        case Word::BackLeft:
        case Word::BackRight:
            note_corner(name, token.word);
            break;
        case Word::Fore:
        case Word::Front:
            note_place(name, "front");
            break;
        case Word::Mid:
            note_place(name, "mid");
            break;
        case Word::Back:
            note_place(name, "back");
            break;
        default:
            if (token.word >= Word::Root) {
                note_part(name, token.word);
            } else {
                name.level = token.word;
            }
    }
}

/// Settles the words whose meaning depends on the others.
void combine_words(BoneName& name, bool says_fore, bool says_body) {
    const bool no_part = name.part == Word::Unknown;
    if (name.place == "mid" && (no_part || name.part == Word::Hand || name.part == Word::Finger)) {
        name.part = Word::Middle;
        name.place.clear();
    } else if (says_fore && no_part && !name.number.empty() && !name.is_twist) {
        name.part = Word::Index;
        name.place.clear();
    } else if (name.place == "back" && no_part && name.level != Word::Unknown) {
        name.part = Word::Spine;
        name.place.clear();
    } else if (says_body && no_part && (name.level == Word::Upper || name.level == Word::Lower)) {
        name.part = std::exchange(name.level, Word::Unknown) == Word::Upper ? Word::Spine : Word::Pelvis;
    } else if (name.part == Word::Arm && says_fore) {
        name.part = Word::LowerArm;
        name.place.clear();
    } else if ((name.part == Word::Arm || name.part == Word::Leg) && name.level != Word::Unknown) {
        if (name.level == Word::Upper) name.part = name.part == Word::Arm ? Word::UpperArm : Word::UpperLeg;
        if (name.level == Word::Lower) name.part = name.part == Word::Arm ? Word::LowerArm : Word::LowerLeg;
    }
    // One "palm" is the hand, but numbered ones lie inside it.
    const bool in_palm = name.part != Word::Hand || !name.number.empty();
    if (in_palm && name.stem.find("palm") != std::string::npos) name.is_helper = true;
    if (name.level == Word::Metacarpal && name.part != Word::Thumb) name.is_helper = true;
    name.is_facial |= name.part == Word::Eye;
    // HumanIK's "LeafLeftArmRoll" is a twist bone, and "ArmRoll_end" is the tip of one.
    if (name.is_twist && name.stem.starts_with("leaf")) name.is_tip = false;
    const bool is_control = std::exchange(name.is_helper, name.is_helper || name.is_twist || name.is_tip);
    name.is_twist = name.is_twist && !is_control;
    name.said_part = name.part;
}

}  // namespace

BoneName parse_name(std::string_view name) {
    BoneName parsed;
    bool says_fore = false;
    bool says_body = false;
    for (const Token& token : tokens_of(without_namespace(name))) {
        note_token(parsed, token);
        says_fore |= token.word == Word::Fore;
        says_body |= token.word == Word::Body;
        if (token.word < Word::Left || token.word > Word::BackRight) parsed.stem += token.text;
    }
    parsed.stem += parsed.place;
    combine_words(parsed, says_fore, says_body);
    return parsed;
}

BoneName name_of_role(Role role) {
    return parse_name(standard_name(role));
}

}  // namespace animspec::naming
