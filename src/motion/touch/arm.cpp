#include "motion/touch/arm.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"

namespace animspec {
namespace {

constexpr double kRollStep = radians(14);
constexpr double kEasyFold = radians(140);

double squared(double number) {
    return number * number;
}

}  // namespace

Vec3 outward_of(const Body& body, const Limb& limb) {
    const Skeleton& skeleton = body.skeleton();
    const Vec3 middle = body.centre() == kNoBone ? Vec3::Zero() : skeleton.rest_position(body.centre());
    return std::copysign(1.0, (skeleton.rest_position(limb.upper) - middle).dot(body.space.right())) *
           body.space.right();
}

double shortfall(const Body& body, const Limb& arm, const Vec3& wrist) {
    const TwoBones standing = arm.in_world({body.skeleton(), body.standing.pose});
    const double distance = (wrist - standing.root).norm();
    return std::max({distance - 0.95 * standing.span_at(0), standing.span_at(kEasyFold) - distance, 0.0});
}

std::vector<Solid> solids_of(const Body& body, const PoseView& pose,
                             const std::function<bool(const Volume&)>& is_wanted) {
    std::vector<Solid> solids;
    for (const Volume& part : body.volumes().parts) {
        if (is_wanted(part)) solids.push_back({&part, placement_of(pose, part.bone).inverse()});
    }
    return solids;
}

Vec3 wrist_angles(const TurnAxes& hand, const Quat& bend) {
    const double twist = twist_angle(bend, hand.yaw);
    const Vec3 swing = rotation_vector(turn_about(hand.yaw, -twist) * bend);
    return {swing.dot(hand.pitch), twist, swing.dot(hand.roll)};
}

Quat wrist_bend(const TurnAxes& hand, const Vec3& angles) {
    return turn_about(hand.yaw, angles.y()) *
           from_rotation_vector(angles.x() * hand.pitch + angles.z() * hand.roll);
}

ArmStrain::ArmStrain(const Body& body, const Limb& arm, const PoseView& pose)
    : body_(body),
      arm_(arm),
      trunk_(solids_of(
          body, pose,
          [](const Volume& part) { return part.region == Region::Trunk || part.region == Region::Head; })),
      shoulder_(pose.position(arm.upper)),
      standing_(arm.in_world({body.skeleton(), body.standing.pose})),
      wrist_at_rest_(arm.tip({body.skeleton(), body.skeleton().rest_pose()})) {
    const Quat chest = turn_from_rest(pose, body.skeleton().parent(arm.upper));
    const Vec3 outward = chest * outward_of(body, arm);
    const Vec3 up = chest * CharacterSpace::up();
    middle_of_range_ = (chest * body.space.forward + 0.3 * outward - 0.2 * up).normalized();
    usual_elbow_ = across(0.55 * outward - up, middle_of_range_).normalized();
}

double ArmStrain::of_wrist(const Quat& bend) const {
    const Vec3 comfortable(radians(55), radians(75), radians(22));
    const Eigen::Array3d shares =
        wrist_angles(body_.standing.axes[arm_.end], bend).cwiseQuotient(comfortable).array().abs();
    return (shares.square() + 4 * (shares - 1).max(0).square()).sum();
}

double ArmStrain::of_crowding(const Vec3& point) const {
    const double girth = 0.04 * body_.scale();
    double deepest = 0;
    for (const Solid& solid : trunk_) {
        const Vec3 at = solid.inward * point;
        if (solid.part->hull.depth_in_box(at) + girth > deepest)
            deepest = std::max(deepest, solid.part->hull.depth(at) + girth);
    }
    return 2 * squared(deepest / girth);
}

ArmStrain::Rolls ArmStrain::try_rolls(const TwoBones& arm, const Quat& forearm_turn,
                                      const Quat& hand_turn) const {
    constexpr double kComfortableRoll = radians(45);
    const Vec3 line = direction_or(arm.tip - arm.root, middle_of_range_);
    const Vec3 usual = turn_between(middle_of_range_, line) * usual_elbow_;
    const double to_usual = signed_angle(arm.hinge, usual.cross(line), line);
    Rolls rolls{to_usual - kRollStep * (kRolls - 1) / 2};
    for (int i = 0; i < kRolls; ++i) {
        const double roll = rolls.first + i * kRollStep;
        const Quat turn = turn_about(line, roll);
        const Vec3 elbow = arm.root + turn * (arm.joint - arm.root);
        rolls.strains[i] = squared((roll - to_usual) / kComfortableRoll) + of_crowding(elbow) +
                           of_crowding((elbow + arm.tip) / 2);
        if (arm_.end == kNoBone) continue;
        rolls.strains[i] +=
            of_wrist((turn * forearm_turn).conjugate() * hand_turn * body_.rest.world[arm_.end].rotation *
                     body_.standing.world[arm_.end].rotation.conjugate());
    }
    return rolls;
}

double ArmStrain::easiest_roll(const PoseView& pose, const Quat& hand_turn) const {
    const Rolls rolls =
        try_rolls(arm_.in_world(pose), turn_since(body_.standing.world, pose, arm_.lower), hand_turn);
    // A mean that favours the easiest, since the very easiest would jump from one try to the next.
    const double least = std::ranges::min(rolls.strains);
    double steps = 0;
    double total = 0;
    for (int i = 0; i < kRolls; ++i) {
        const double weight = std::exp((least - rolls.strains[i]) / (0.4 + 0.1 * least));
        steps += i * weight;
        total += weight;
    }
    return rolls.first + kRollStep * steps / total;
}

double ArmStrain::of_reaching(const Placement& hand) const {
    const Vec3 wrist = hand * wrist_at_rest_;
    const double length = standing_.span_at(0);
    const double distance = (wrist - shoulder_).norm();
    const double beyond = std::max(distance - 0.95 * length, 0.0);
    const double too_near = std::max(standing_.span_at(kEasyFold) - distance, 0.0);
    const Vec3 root = shoulder_ + beyond * direction_or(wrist - shoulder_, Vec3::Zero());
    const TwoBoneTurns turns = solve_two_bones(standing_, standing_.root + wrist - root);
    const TwoBones arm{root, root + turns.swing * (standing_.joint - standing_.root), wrist,
                       turns.swing * standing_.hinge};
    return std::ranges::min(try_rolls(arm, turns.swing * turns.bend, hand.turn).strains) +
           (6 * beyond + 200 * too_near) / length;
}

}  // namespace animspec
