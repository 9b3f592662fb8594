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

std::vector<Vec3> vertices_below(const Rig& rig, BoneIndex top) {
    std::vector<Vec3> points;
    if (!rig.model.carried_vertices) return points;
    for (BoneIndex bone = top; bone < rig.skeleton().subtree_end(top); ++bone) {
        const std::vector<Vec3> carried = rig.model.carried_vertices(bone);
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

CharacterSpace foot_space(const Rig& rig, const Leg& leg, double leg_length) {
    const Vec3 toward_toes = horizontal(skeletal_tip(rig, leg.foot).value_or(leg.ankle) - leg.ankle);
    const bool tells = toward_toes.norm() > 0.08 * leg_length &&
                       (rig.legs.size() > 2 || toward_toes.dot(rig.space.forward) > 0);
    return {tells ? toward_toes.normalized() : rig.space.forward};
}

Sole sole_of(const Rig& rig, const Leg& leg) {
    const Skeleton& skeleton = rig.skeleton();
    const double leg_length = (skeleton.rest_position(leg.upper) - leg.ankle).norm();
    const CharacterSpace foot = foot_space(rig, leg, leg_length);
    const double everything = std::numeric_limits<double>::infinity();
    const double toe =
        leg.toe == kNoBone ? 0 : (skeleton.rest_position(leg.toe) - leg.ankle).dot(foot.forward);
    const std::vector<Vec3> vertices = vertices_below(rig, leg.foot);
    Eigen::AlignedBox3d box = foot_box(vertices, leg.ankle, foot, everything);
    if (!box.isEmpty()) {
        box = foot_box(vertices, leg.ankle, foot, box.center().z());  // A boot's shaft is not its sole.
    } else {
        // Joints have no flesh round them, so a human foot's proportions stand in for it.
        const auto bones = foot_box(joints_and_tails_below(skeleton, leg.foot), leg.ankle, foot, everything);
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

/// Sets the ankle and sole, and gives the height of the leg's lowest point.
double measure_leg(const Rig& rig, Leg& leg) {
    if (leg.foot != kNoBone) {
        leg.ankle = rig.skeleton().rest_position(leg.foot);
        leg.sole = sole_of(rig, leg);
        return leg.sole.heel.y();
    }
    const BoneIndex last = leg.lower != kNoBone ? leg.lower : leg.upper;
    leg.ankle = rig.tip(last).value_or(rig.skeleton().rest_position(last));
    leg.sole = {leg.ankle, leg.ankle, leg.ankle, 0};
    const std::vector<Vec3> vertices = vertices_below(rig, last);
    double lowest = vertices.empty() ? leg.ankle.y() : vertices[0].y();
    for (const Vec3& vertex : vertices) lowest = std::min(lowest, vertex.y());
    return lowest;
}

double hip_height_of(const Survey& survey, const Rig& rig) {
    double legs_height = 0;
    for (const Leg& leg : rig.legs)
        legs_height = std::max(legs_height, survey.at(leg.upper).y() - rig.ground);
    const BoneIndex hips = rig.bone(Part::Hips);
    const double height = hips == kNoBone ? 0 : survey.at(hips).y() - rig.ground;
    // The bone that carries the legs may itself lie on the ground.
    for (const double choice : {height > 0.25 * legs_height ? height : 0, legs_height, survey.size}) {
        if (std::isfinite(choice) && choice > std::max(1e-9, 1e-3 * survey.size)) return choice;
    }
    return 1;
}

}  // namespace

void stand_on_legs(const Survey& survey, const std::vector<Limb>& legs, Rig& rig) {
    std::map<Side, std::size_t> totals;
    std::map<Side, std::size_t> placed;
    for (const Limb& limb : legs) ++totals[limb.side];
    for (const Limb& limb : legs) {
        Leg& leg = rig.legs.emplace_back();
        leg.name = leg_place(placed[limb.side]++, totals[limb.side]);
        leg.name += limb.side == Side::Left ? 'L' : 'R';
        leg.side = limb.side;
        leg.upper = limb.upper;
        leg.lower = limb.lower;
        leg.foot = limb.end;
        leg.toe = limb.toe;
    }
    rig.ground = legs.empty() ? survey.lowest : std::numeric_limits<double>::infinity();
    for (Leg& leg : rig.legs) rig.ground = std::min(rig.ground, measure_leg(rig, leg));
    if (!std::isfinite(rig.ground)) rig.ground = 0;
    rig.hip_height = hip_height_of(survey, rig);
}

}  // namespace animspec::anatomy
