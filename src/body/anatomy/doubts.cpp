// Which roles rest on shape alone, so that the user should look at them.
#include <algorithm>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

/// The words that schemes use for each part that a body cannot do without. Empty for the others.
std::vector<Word> words_for(Part part) {
    using enum Word;
    switch (part) {
        case Part::Hips:
            return {Hip, Pelvis};
        case Part::Head:
            return {Head};
        case Part::UpperArm:
            return {UpperArm, Arm, Shoulder};
        case Part::LowerArm:
            return {LowerArm, Arm};
        case Part::Hand:
            return {Hand};
        case Part::UpperLeg:
            return {UpperLeg, Leg, Hip};
        case Part::LowerLeg:
            return {LowerLeg, Leg};
        case Part::Foot:
            return {Foot};
        default:
            return {};
    }
}

/// Rigify's spine runs from the hips to the head.
bool ends_rigifys_spine(const Survey& survey, Role role, BoneIndex bone) {
    return is_torso(role.part) && survey.name(bone).is_deform && survey.part(bone) == Word::Spine;
}

}  // namespace

std::vector<Role> find_doubtful_roles(const Survey& survey, const Body& body) {
    std::vector<Role> doubtful;
    for (const auto& [role, bone] : body.bones_by_role) {
        const std::vector<Word> words = words_for(role.part);
        const bool name_agrees =
            std::ranges::count(words, survey.part(bone)) > 0 && survey.name(bone).side == role.side;
        if (!words.empty() && !name_agrees && !ends_rigifys_spine(survey, role, bone))
            doubtful.push_back(role);
    }
    return doubtful;
}

}  // namespace animspec::anatomy
