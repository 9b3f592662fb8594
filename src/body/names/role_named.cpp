// The role that a name means with no rig to check it against. Every word must be understood.
#include <charconv>

#include "base/text.hpp"
#include "body/lookup.hpp"
#include "body/names/parse.hpp"

namespace animspec {
namespace naming {
namespace {

int number_in(const BoneName& name) {
    int number = -1;
    std::from_chars(name.number.data(), name.number.data() + name.number.size(), number);
    return number;
}

std::optional<Part> spine_part(const BoneName& name) {
    if (name.number.empty()) return name.level == Word::Upper ? Part::Chest : Part::Spine;
    // Mixamo's "Spine1" is the second bone; "spine_01" and "spine.001" are the first.
    const int place = number_in(name) + (name.number_attached && name.number.size() == 1 ? 1 : 0);
    const bool rigify = name.number.size() == 3;
    if (rigify && place == 4) return Part::Neck;
    if (rigify && place == 6) return Part::Head;
    if (place < 0 || place > (rigify ? 3 : 5)) return std::nullopt;
    if (place <= 1) return Part::Spine;
    return place == 2 ? Part::Chest : Part::UpperChest;
}

std::optional<Part> central_part(const BoneName& name) {
    if (name.part == Word::Spine) return spine_part(name);
    const bool first_neck = name.part == Word::Neck && number_in(name) == 1;
    if (!name.number.empty() && !first_neck) return std::nullopt;
    if (name.part == Word::Chest) return name.level == Word::Upper ? Part::UpperChest : Part::Chest;
    if (name.part == Word::Neck && name.level != Word::Upper) return Part::Neck;
    if (name.level != Word::Unknown) return std::nullopt;
    if (name.part == Word::Root) return Part::Root;
    if (name.part == Word::Hip || name.part == Word::Pelvis) return Part::Hips;
    if (name.part == Word::Head) return Part::Head;
    return std::nullopt;
}

std::optional<Part> numbered_finger_part(const BoneName& name) {
    int digit = digit_of(name.part);
    int segment = name.number.empty() ? 0 : number_in(name) - 1;
    if (name.level == Word::Intermediate) segment = 1;
    if (name.level == Word::Distal) segment = 2;
    if (name.part == Word::Finger) {  // Biped's "Finger12" is the index finger's third bone.
        if (name.number.empty() || name.number.size() > 2) return std::nullopt;
        digit = name.number[0] - '0';
        segment = name.number.size() == 2 ? name.number[1] - '0' : 0;
    }
    if (digit > 4 || segment < 0 || segment > 2) return std::nullopt;
    return finger_part(digit, segment);
}

std::optional<Part> sided_part(const BoneName& name, std::string_view text) {
    if (name.part >= Word::Finger) return numbered_finger_part(name);
    if (!name.number.empty() && !(name.part == Word::Toe && name.number == "0")) return std::nullopt;
    const bool has_level = name.part == Word::UpperArm || name.part == Word::LowerArm ||
                           name.part == Word::UpperLeg || name.part == Word::LowerLeg;
    if (name.level != Word::Unknown && !has_level) return std::nullopt;
    const std::string spelling = loose_form(text);
    const bool mixamo_shin = text.find(' ') == std::string_view::npos && spelling.ends_with("tleg");
    switch (name.part) {
        case Word::Eye:
            return Part::Eye;
        case Word::Shoulder:
            return Part::Shoulder;
        case Word::Arm:
        case Word::UpperArm:
            return Part::UpperArm;
        case Word::LowerArm:
            return Part::LowerArm;
        case Word::Hand:
            return Part::Hand;
        // CMU's "LHipJoint" lies between the hips and the thigh.
        case Word::Hip:
            return spelling.ends_with("joint") ? std::nullopt : std::optional(Part::UpperLeg);
        case Word::Leg:
            return mixamo_shin ? Part::LowerLeg : Part::UpperLeg;
        case Word::UpperLeg:
            return Part::UpperLeg;
        case Word::LowerLeg:
            return Part::LowerLeg;
        case Word::Foot:
            return Part::Foot;
        case Word::Toe:
            return Part::Toe;
        default:
            return std::nullopt;
    }
}

}  // namespace
}  // namespace naming

std::optional<Role> role_named(std::string_view name) {
    if (const auto role = role_with_standard_name(name)) return role;
    const naming::BoneName parsed = naming::parse_name(name);
    if (parsed.is_helper || parsed.strange_words > 0 || !parsed.place.empty()) return std::nullopt;
    const auto part =
        parsed.side == Side::Centre ? naming::central_part(parsed) : naming::sided_part(parsed, name);
    if (!part) return std::nullopt;
    return Role{*part, parsed.side};
}

}  // namespace animspec
