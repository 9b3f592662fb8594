#include "body/body.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/lists.hpp"
#include "body/anatomy/steps.hpp"
#include "body/face.hpp"
#include "body/neutral/neutral.hpp"

namespace animspec {
namespace anatomy {
namespace {

struct LimbRole {
    BoneIndex Limb::*bone;
    Part part;
};

using LimbRoles = std::array<LimbRole, 4>;

constexpr LimbRoles kArmRoles = {{{&Limb::girdle, Part::Shoulder},
                                  {&Limb::upper, Part::UpperArm},
                                  {&Limb::lower, Part::LowerArm},
                                  {&Limb::end, Part::Hand}}};
constexpr LimbRoles kLegRoles = {{{&Limb::upper, Part::UpperLeg},
                                  {&Limb::lower, Part::LowerLeg},
                                  {&Limb::end, Part::Foot},
                                  {&Limb::toe, Part::Toe}}};

void add_limb_roles(const std::vector<Limb>& limbs, const LimbRoles& table, RoleMap& roles) {
    for (const Limb& limb : limbs) {
        for (const LimbRole& row : table) {
            if (limb.*row.bone != kNoBone) force_role(roles, {row.part, limb.side}, limb.*row.bone);
        }
    }
}

/// A role that was stated may have moved a joint of a leg that was `found`.
std::vector<Limb> legs_with_roles(const RoleMap& roles, const std::vector<Limb>& found) {
    std::vector<Limb> legs;
    for (const Side side : {Side::Left, Side::Right}) {
        const auto known = std::ranges::find(found, side, &Limb::side);
        Limb leg = known != found.end() ? *known : Limb{side};
        for (const LimbRole& row : kLegRoles) leg.*row.bone = bone_with(roles, row.part, side);
        if (leg.upper != kNoBone) legs.push_back(leg);
    }
    return legs;
}

RoleMap stated_roles(const Model& model, const RigOverrides& overrides) {
    RoleMap stated;
    for (const RoleMap* source : {&model.declared_roles, &overrides.roles}) {
        for (const auto& [role, bone] : *source) {
            if (bone >= 0 && bone < model.skeleton.size()) force_role(stated, role, bone);
        }
    }
    return stated;
}

std::optional<Vec3> level_direction(const std::optional<Vec3>& direction) {
    if (!direction || !(horizontal(*direction).norm() > 1e-9)) return std::nullopt;
    return horizontal(*direction).normalized();
}

/// Front to back, and left before right.
void sort_legs(const Survey& survey, const Vec3& forward, std::vector<Limb>& legs) {
    const auto ahead = [&](const Limb& leg) {
        return (survey.at(leg.upper) + survey.at(leg.last())).dot(forward);
    };
    std::stable_sort(legs.begin(), legs.end(),
                     [&](const Limb& a, const Limb& b) { return ahead(a) > ahead(b); });
    std::map<Side, int> counts;
    std::map<std::pair<int, Side>, Limb> by_place;
    for (const Limb& leg : legs) by_place[{counts[leg.side]++, leg.side}] = leg;
    legs.clear();
    for (const auto& entry : by_place) legs.push_back(entry.second);
}

Limbs find_limbs(const Survey& survey, const std::optional<Vec3>& known_forward) {
    Limbs limbs = limbs_by_name(survey);
    add_limbs_by_shape(survey, known_forward, limbs);
    const auto walks = [&](const Limb& arm) {
        const auto behind = std::find_if(limbs.legs.begin(), limbs.legs.end(),
                                         [&](const Limb& leg) { return leg.side == arm.side; });
        return !survey.facts[arm.upper].is_stated && behind != limbs.legs.end() &&
               is_foreleg(survey, arm, *behind);
    };
    if (limbs.arms.size() == 2 && walks(limbs.arms[0]) && walks(limbs.arms[1])) {
        limbs.legs.insert(limbs.legs.end(), limbs.arms.begin(), limbs.arms.end());
        limbs.arms.clear();
    }
    return limbs;
}

bool is_biped(const Limbs& limbs) {
    return limbs.legs.size() < 2 || (limbs.legs.size() == 2 && limbs.legs[0].side != limbs.legs[1].side);
}

/// A leg that was found with these very bones stays as it was, so that what `inspect` prints changes nothing.
Limb stated_leg(const Survey& survey, const Body& body, const BoneRun& run, const std::vector<Limb>& found) {
    const Chain bones = survey.line_between(body.bone_of(run.first), body.bone_of(run.last));
    const auto same = std::ranges::find_if(
        found, [&](const Limb& leg) { return leg.upper == bones[0] && contains(bones, leg.last()); });
    Limb leg = same != found.end() ? *same : limb_of_bones(survey, bones);
    if (!contains(bones, leg.toe)) leg.toe = kNoBone;
    leg.side = run.side;
    leg.name = run.name;
    leg.bones = bones;
    return leg;
}

void state_limbs(const Survey& survey, const Body& body, const RigOverrides& overrides, Limbs& limbs) {
    for (const auto* runs : {&overrides.legs, &overrides.wings}) {
        for (const BoneRun& run : runs->value_or(std::vector<BoneRun>())) {
            std::erase_if(limbs.arms, [&](const Limb& arm) {
                return survey.skeleton.carries(arm.upper, body.bone_of(run.last));
            });
        }
    }
    if (!overrides.legs) return;
    std::vector<Limb> legs;
    for (const BoneRun& run : *overrides.legs) legs.push_back(stated_leg(survey, body, run, limbs.legs));
    limbs.legs = legs;
}

RoleMap find_roles(const Survey& survey, const Limbs& limbs, const RoleMap& declared) {
    RoleMap roles;
    for (const Limb& arm : limbs.arms) add_finger_roles(survey, arm, roles);
    add_torso_roles(survey, limbs, roles);
    add_limb_roles(limbs.arms, kArmRoles, roles);
    if (is_biped(limbs)) add_limb_roles(limbs.legs, kLegRoles, roles);
    // A file that declares its spine has declared all of it.
    if (declared.contains({Part::Spine}) && declared.contains({Part::Head}))
        std::erase_if(roles, [](const auto& entry) { return entry.first.part == Part::UpperChest; });
    for (const auto& [role, bone] : survey.stated) force_role(roles, role, bone);
    return roles;
}

/// On many legs, or on two under a trunk that lies level, as a bird's does.
bool has_animal_legs(const Survey& survey, const Body& body, const Limbs& limbs) {
    if (!is_biped(limbs)) return true;
    const auto states_a_leg = [](const auto& entry) {
        return entry.first.part >= Part::UpperLeg && entry.first.part <= Part::Toe;
    };
    const BoneIndex head = body.bone(Part::Head);
    if (limbs.legs.empty() || head == kNoBone || std::ranges::any_of(survey.stated, states_a_leg))
        return false;
    const Vec3 trunk = survey.at(head) - survey.at(limbs.legs[0].upper);
    return (limbs.arms.empty() && !limbs.wings.empty()) ||
           trunk.dot(body.space.forward) > std::abs(trunk.y());
}

/// Whether that changes anything. What is known so far is renumbered.
bool hang_from(const Parents& parents, Body& body, Survey& survey, Limbs& limbs) {
    if (parents == parents_of(body.skeleton())) return false;
    const std::vector<BoneIndex> moved_to = rehang(body.model, parents, body.hanging);
    for (auto& [role, bone] : survey.stated) bone = moved_to[bone];
    take_stock(survey);
    for (std::vector<Limb>* list : {&limbs.arms, &limbs.legs, &limbs.wings}) {
        for (Limb& limb : *list) {
            for (BoneIndex* bone : {&limb.girdle, &limb.upper, &limb.lower, &limb.end, &limb.toe}) {
                if (*bone != kNoBone) *bone = moved_to[*bone];
            }
            for (Chain* chain : {&limb.joints, &limb.bones}) {
                for (BoneIndex& bone : *chain) bone = moved_to[bone];
            }
        }
    }
    return true;
}

}  // namespace
}  // namespace anatomy

BoneIndex Body::bone(Part part, Side side) const {
    return anatomy::bone_with(bones_by_role, part, side);
}

NeutralKind Body::usual_neutral() const {
    // A bird's wings and a dragon's may be named as arms, but their trunks lie nearer to level.
    constexpr double kDeepestStoop = radians(55);
    const BoneIndex hips = bone(Part::Hips);
    Vec3 trunk = Vec3::Zero();
    bool has_arm = false;
    for (const Side side : {Side::Left, Side::Right}) {
        const BoneIndex arm = bone(Part::UpperArm, side);
        has_arm = has_arm || arm != kNoBone;
        if (arm != kNoBone && hips != kNoBone)
            trunk += skeleton().rest_position(arm) - skeleton().rest_position(hips);
    }
    const bool is_upright = std::atan2(std::abs(trunk.dot(space.forward)), trunk.y()) < kDeepestStoop;
    return has_arm && is_upright ? NeutralKind::Standing : NeutralKind::Rest;
}

bool Body::is_creature() const {
    if (legs.size() > 2) return true;
    if (usual_neutral() == NeutralKind::Standing) return false;
    return !tails.empty() || !wings.empty() ||
           (legs.empty() && bone(Part::Head) != kNoBone && bone(Part::UpperArm, Side::Left) == kNoBone);
}

BoneIndex Body::twin(BoneIndex bone) const {
    return twins[bone];
}

Body recognise_body(Model model, const RigOverrides& overrides) {
    using namespace anatomy;
    Body body;
    body.model = std::move(model);
    add_standard_expressions(body.model.morphs);
    rest_as_bound(body.model, body.hanging);
    Survey survey = survey_model(body.model, stated_roles(body.model, overrides));
    Limbs limbs;
    const auto [joined, was_in_pieces] = join_pieces(survey);
    hang_from(joined, body, survey, limbs);
    const std::optional<Vec3> chosen = level_direction(overrides.forward);
    const std::optional<Vec3> declared = level_direction(body.model.declared_forward);

    limbs = find_limbs(survey, chosen ? chosen : declared);
    state_limbs(survey, body, overrides, limbs);
    body.space.forward = chosen ? *chosen : facing_of(survey, limbs, declared.value_or(Vec3::UnitZ()));
    sort_legs(survey, body.space.forward, limbs.legs);
    if (!overrides.wings) find_wings(survey, body.space.forward, limbs);

    body.bones_by_role = find_roles(survey, limbs, body.model.declared_roles);
    if (hang_from(followers_parents(survey, limbs, body.bones_by_role, was_in_pieces), body, survey, limbs))
        body.bones_by_role = find_roles(survey, limbs, body.model.declared_roles);
    if (has_animal_legs(survey, body, limbs)) {
        for (anatomy::Limb& leg : limbs.legs) leg = as_creature_leg(survey, body.space.forward, leg);
        body.bones_by_role = find_roles(survey, limbs, body.model.declared_roles);
    } else if (is_biped(limbs)) {
        limbs.legs = legs_with_roles(body.bones_by_role, limbs.legs);
    }
    body.roles.resize(body.skeleton().size());
    for (const auto& [role, bone] : body.bones_by_role) body.roles[bone] = role;

    stand_on_legs(survey, limbs.legs, body);
    body.twins = find_twins(survey, body);
    add_appendages(survey, limbs, overrides, body);
    set_neutral_poses(body);
    complete_frame(limbs.legs, body);
    body.ranges = find_ranges(body);
    body.twist_bones = find_twist_bones(survey, body);
    if (body.legs.size() <= 2) body.doubtful_roles = find_doubtful_roles(survey, body);
    return body;
}

}  // namespace animspec
