// Finds a limb's twist bones, and the share of a twist that each takes.
#include <algorithm>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

/// The bones that lie along a limb from one joint to the next: named as twist bones, or splitting it.
Chain twist_bones_between(const Survey& survey, BoneIndex start, BoneIndex end) {
    const Skeleton& skeleton = survey.skeleton;
    Chain found;
    for (BoneIndex bone = start + 1; bone < skeleton.subtree_end(start); ++bone) {
        if (skeleton.carries(end, bone) || !skeleton.is_posable(bone)) continue;
        const double slack = survey.name(bone).is_twist ? 0.15 : 0.03;
        const bool splits = skeleton.carries(bone, end) && !survey.name(bone).is_helper;
        if ((survey.name(bone).is_twist || splits) && !survey.name(bone).is_tip &&
            survey.distance_to(survey.at(bone), start, end) < slack * survey.distance(start, end))
            found.push_back(bone);
    }
    return found;
}

/// How far along the limb a bone's skin lies, on average.
std::optional<double> skin_along(const Survey& survey, BoneIndex bone, BoneIndex start, BoneIndex end) {
    const auto vertices = survey.model.carried_vertices(bone);
    double sum = 0;
    for (const Vec3& vertex : vertices) sum += survey.share_along(vertex, start, end);
    return vertices.empty() ? std::nullopt : std::optional(sum / static_cast<double>(vertices.size()));
}

/// With no skin to tell, a bone that starts on the joint stands for the stretch up to the next bone.
double place_along(const Survey& survey, BoneIndex bone, const Chain& all, BoneIndex start, BoneIndex end) {
    if (const auto skin = skin_along(survey, bone, start, end)) return *skin;
    const double own = survey.share_along(survey.at(bone), start, end);
    double next = 1;
    for (const BoneIndex other : all) {
        const double place = survey.share_along(survey.at(other), start, end);
        if (place > own) next = std::min(next, place);
    }
    return std::max(own, next / 2);
}

TwistBone twist_bone(const Survey& survey, BoneIndex bone, const Chain& all, BoneIndex start, BoneIndex end) {
    TwistBone twist{.bone = bone, .axis = direction_or(survey.at(end) - survey.at(start), Vec3::UnitY())};
    twist.share = place_along(survey, bone, all, start, end);
    for (const BoneIndex child : survey.skeleton.children(bone)) {
        if (survey.skeleton.carries(child, end) || std::ranges::count(all, child) > 0)
            twist.unmoved.push_back(child);
    }
    return twist;
}

/// These hold back the twist of the bone that carries them, the more the nearer they are to the body.
void add_upper_twists(const Survey& survey, const animspec::Limb& limb, std::vector<TwistBone>& twists) {
    const Chain all = twist_bones_between(survey, limb.upper, limb.lower);
    const BoneIndex base = survey.skeleton.parent(limb.upper);
    // Where the limb runs through one, its first bone has the skin at the joint, and nothing can hold back.
    const auto is_in_line = [&](BoneIndex bone) { return survey.skeleton.carries(bone, limb.lower); };
    if (all.empty() || base == kNoBone || std::ranges::any_of(all, is_in_line)) return;
    const double own_skin = skin_along(survey, limb.upper, limb.upper, limb.lower).value_or(1);
    for (const BoneIndex bone : all) {
        TwistBone twist = twist_bone(survey, bone, all, limb.upper, limb.lower);
        if (twist.share > own_skin) continue;
        twist.driver = limb.upper;
        twist.base = base;
        twist.share -= 1;
        twists.push_back(twist);
    }
}

void add_twists(const Survey& survey, const animspec::Limb& limb, std::vector<TwistBone>& twists) {
    if (limb.lower == kNoBone) return;
    add_upper_twists(survey, limb, twists);
    if (limb.end == kNoBone) return;
    const Chain all = twist_bones_between(survey, limb.lower, limb.end);
    for (const BoneIndex bone : all) {
        twists.push_back(twist_bone(survey, bone, all, limb.lower, limb.end));
        twists.back().driver = limb.end;
        twists.back().base = limb.lower;
    }
}

}  // namespace

std::vector<TwistBone> find_twist_bones(const Survey& survey, const Body& body) {
    std::vector<TwistBone> twists;
    for (const animspec::Limb& arm : body.arms) add_twists(survey, arm, twists);
    // The extra joints of an animal's leg are real ones.
    if (body.legs.size() <= 2) {
        for (const Leg& leg : body.legs) add_twists(survey, leg, twists);
    }
    return twists;
}

}  // namespace animspec::anatomy
