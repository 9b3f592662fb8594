// Legs' names and soles, and the ground that they stand on.
#include <algorithm>
#include <cmath>
#include <limits>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

std::string leg_place(std::size_t index, std::size_t count) {
    if (count == 1) return "";
    if (index == 0) return "front_";
    if (index + 1 == count) return "back_";
    if (count == 3) return "mid_";
    if (count == 4) return index == 1 ? "mid_front_" : "mid_back_";
    return "mid" + std::to_string(index) + "_";
}

std::vector<Vec3> vertices_below(const Body& body, BoneIndex top) {
    std::vector<Vec3> points;
    for (BoneIndex bone = top; bone < body.skeleton().subtree_end(top); ++bone) {
        const std::vector<Vec3> carried = body.model.carried_vertices(bone);
        points.insert(points.end(), carried.begin(), carried.end());
    }
    return points;
}

std::vector<Vec3> joints_and_tails_below(const Skeleton& skeleton, BoneIndex top) {
    std::vector<Vec3> points;
    for (BoneIndex bone = top; bone < skeleton.subtree_end(top); ++bone) {
        if (bone != top && skeleton[bone].has_mesh) continue;
        points.push_back(skeleton.rest_position(bone));
        if (const auto& tail = skeleton[bone].tail)
            points.push_back(skeleton.rest_world()[bone].point_to_world(*tail));
    }
    return points;
}

/// A box round some points, in [right, along the foot, up] from the ankle.
Eigen::AlignedBox3d foot_box(const std::vector<Vec3>& points, const Vec3& ankle, const CharacterSpace& foot,
                             double ceiling) {
    Eigen::AlignedBox3d box;
    for (const Vec3& point : points) {
        if (point.y() - ankle.y() <= ceiling) box.extend(foot.to_character(point - ankle));
    }
    return box;
}

CharacterSpace foot_space(const Body& body, const Leg& leg, double leg_length) {
    const Vec3 toward_toes = horizontal(skeletal_tip(body, leg.end).value_or(leg.ankle) - leg.ankle);
    const bool tells = toward_toes.norm() > 0.08 * leg_length &&
                       (body.legs.size() > 2 || toward_toes.dot(body.space.forward) > 0);
    return {tells ? toward_toes.normalized() : body.space.forward};
}

Sole sole_of(const Body& body, const Leg& leg) {
    const Skeleton& skeleton = body.skeleton();
    const double leg_length = (skeleton.rest_position(leg.upper) - leg.ankle).norm();
    const CharacterSpace foot = foot_space(body, leg, leg_length);
    const double everything = std::numeric_limits<double>::infinity();
    const double toe =
        leg.toe == kNoBone ? 0 : (skeleton.rest_position(leg.toe) - leg.ankle).dot(foot.forward);
    const std::vector<Vec3> vertices = vertices_below(body, leg.end);
    Eigen::AlignedBox3d box = foot_box(vertices, leg.ankle, foot, everything);
    if (!box.isEmpty()) {
        box = foot_box(vertices, leg.ankle, foot, box.center().z());  // A boot's shaft is not its sole.
    } else {
        // Joints have no flesh round them, so a human foot's proportions stand in for it.
        const auto bones = foot_box(joints_and_tails_below(skeleton, leg.end), leg.ankle, foot, everything);
        double front = bones.max().y() > 1.05 * toe ? bones.max().y() : 1.3 * toe;
        if (front < 0.02 * leg_length) front = 0.2 * leg_length;
        box = {Vec3(-0.22 * front, -0.3 * front, bones.min().z()), Vec3(0.22 * front, front, 0)};
    }
    const auto under = [&](double along) {
        return Vec3(leg.ankle + foot.to_world({0, along, box.min().z()}));
    };
    const double heel = box.min().y();
    const double tip = box.max().y();
    const double ball = toe > std::max(heel, 0.0) && toe < tip ? toe : heel + 0.72 * (tip - heel);
    return {under(heel), under(ball), under(tip), box.sizes().x() / 2};
}

/// A hoof stands on its end, so it tips over its edge where toes would bend.
bool is_hoof(const Body& body, const Leg& leg) {
    if (leg.toe == kNoBone) return false;
    const Vec3 down = leg.sole.toe_tip - body.skeleton().rest_position(leg.toe);
    return -down.y() > 0.6 * horizontal(down).norm();
}

/// Sets the ankle and sole, and gives the height of the leg's lowest point.
double measure_leg(const Body& body, Leg& leg) {
    if (leg.end != kNoBone) {
        leg.ankle = body.skeleton().rest_position(leg.end);
        leg.sole = sole_of(body, leg);
        if (body.legs.size() > 2 && is_hoof(body, leg)) {
            leg.toe = kNoBone;
            leg.sole.ball = leg.sole.toe_tip;
        }
        return leg.sole.heel.y();
    }
    const BoneIndex last = leg.tip_bone;
    leg.ankle = body.tip(last).value_or(body.skeleton().rest_position(last));
    leg.sole = {leg.ankle, leg.ankle, leg.ankle, 0};
    const std::vector<Vec3> vertices = vertices_below(body, last);
    double lowest = vertices.empty() ? leg.ankle.y() : vertices[0].y();
    for (const Vec3& vertex : vertices) lowest = std::min(lowest, vertex.y());
    return lowest;
}

/// Such a body, as a snake's or a fish's, has no height at which to measure its size.
bool lies_along_ground(const Survey& survey, const Body& body) {
    constexpr int kFewestBonesOfASnake = 10;
    const bool is_alive = body.bone(Part::Head) != kNoBone ||
                          std::ranges::count(survey.facts, true, &BoneFacts::is_body) >= kFewestBonesOfASnake;
    return is_alive && survey.highest - body.ground < 0.25 * survey.size;
}

double hip_height_of(const Survey& survey, const Body& body) {
    double legs_height = 0;
    for (const Leg& leg : body.legs)
        legs_height = std::max(legs_height, survey.at(leg.upper).y() - body.ground);
    if (body.legs.empty() && lies_along_ground(survey, body))
        return std::max(survey.highest - body.ground, 0.1 * survey.size);
    const BoneIndex hips = body.bone(Part::Hips);
    const double height = hips == kNoBone ? 0 : survey.at(hips).y() - body.ground;
    // The bone that carries the legs may itself lie on the ground.
    for (const double choice : {height > 0.25 * legs_height ? height : 0, legs_height, survey.size}) {
        if (std::isfinite(choice) && choice > std::max(1e-9, 1e-3 * survey.size)) return choice;
    }
    return 1;
}

}  // namespace

void stand_on_legs(const Survey& survey, const std::vector<Limb>& legs, Body& body) {
    std::map<Side, std::size_t> totals;
    std::map<Side, std::size_t> placed;
    for (const Limb& limb : legs) ++totals[limb.side];
    for (const Limb& limb : legs) {
        Leg& leg = body.legs.emplace_back();
        leg.name = leg_place(placed[limb.side]++, totals[limb.side]);
        leg.name += limb.side == Side::Left ? 'L' : 'R';
        if (!limb.name.empty()) leg.name = limb.name;
        const BoneIndex last = limb.toe != kNoBone ? limb.toe : limb.last();
        leg.bones = !limb.bones.empty()
                        ? limb.bones
                        : survey.line_between(limb.upper,
                                              survey.leads_to_body(last) ? survey.facts[last].far_end : last);
        leg.tip_bone = limb.last();
        leg.side = limb.side;
        leg.upper = limb.upper;
        leg.lower = limb.lower;
        leg.end = limb.end;
        leg.toe = limb.toe;
    }
    body.ground = legs.empty() ? survey.lowest : std::numeric_limits<double>::infinity();
    for (Leg& leg : body.legs) body.ground = std::min(body.ground, measure_leg(body, leg));
    if (!std::isfinite(body.ground)) body.ground = 0;
    body.hip_height = hip_height_of(survey, body);
}

}  // namespace animspec::anatomy
