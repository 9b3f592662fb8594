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

/// A spine may be numbered from the hips to the head, as Rigify's is, and some schemes call the hips the
/// root.
bool is_usual_stand_in(const Body& body, const BoneName& name, Role role, BoneIndex bone) {
    const bool is_off_the_ground =
        body.skeleton().rest_position(bone).y() > body.ground + body.hip_height / 2;
    if (role.part == Part::Hips && name.part == Word::Root) return is_off_the_ground;
    return is_torso(role.part) && name.part == Word::Spine;
}

}  // namespace

std::vector<Role> find_doubtful_roles(const Survey& survey, const Body& body) {
    std::vector<Role> doubtful;
    for (const auto& [role, bone] : body.bones_by_role) {
        const std::vector<Word> words = words_for(role.part);
        const bool name_agrees =
            std::ranges::count(words, survey.name(bone).said_part) > 0 && survey.name(bone).side == role.side;
        if (!words.empty() && !name_agrees && !is_usual_stand_in(body, survey.name(bone), role, bone))
            doubtful.push_back(role);
    }
    return doubtful;
}

}  // namespace animspec::anatomy
