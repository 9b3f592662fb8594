// What a posture does: to a figure, and in the same way to the skeleton.
#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/ground/footing.hpp"
#include "motion/reach/figure.hpp"

namespace animspec::reach {
namespace {

Placement turned_about(const Vec3& pivot, const Quat& turn) {
    return {turn, pivot - turn * pivot};
}

/// No less than either, and with no corner where they cross, unless both are 0.
double rounded_max(double a, double b) {
    return (a + b) / 2 + std::sqrt((a - b) * (a - b) / 4 + 0.01 * (a * a + b * b));
}

Vec3 knee_direction(const TwoBones& leg) {
    return (leg.tip - leg.root).cross(leg.hinge).normalized();
}

void pose_leg(PoseEditor& pose, const Leg& leg, const TwoBones& bones, const Quat& foot) {
    reach_for(pose, leg, bones.tip);
    roll_limb(pose, leg,
              signed_angle(leg.in_world(pose).hinge, bones.hinge, (bones.tip - bones.root).normalized()));
    if (leg.end != kNoBone) pose.set_world_rotation(leg.end, foot);
}

void let_arm_hang(const Stance& stance, int index, PoseEditor& pose) {
    constexpr double kShareAtTheShoulder = 0.35;
    constexpr double kShareAtTheElbow = 0.4;
    const double idle = stance.figure.arms[index].idle;
    if (idle == 0) return;
    const Limb& arm = stance.figure.body.arms[index];
    if (arm.lower != kNoBone) {
        const TwoBones bones = arm.in_world(pose);
        const double room = std::max(1 - bones.flexion() / radians(90), 0.0);
        pose.turn(arm.lower, turn_about(bones.hinge, idle * room * kShareAtTheElbow * stance.lean()));
    }
    pose.turn(arm.upper, stance.hanging_turn(index, kShareAtTheShoulder));
}

}  // namespace

Stance::Stance(const Figure& its_figure, const Posture& its_posture)
    : figure(its_figure), posture(its_posture) {
    place_trunk();
    for (std::size_t i = 0; i < figure.legs.size(); ++i) place_leg(i);
}

void Stance::place_trunk() {
    const Directions& heading = figure.heading;
    Placement pelvis =
        turned_about(figure.trunk.front().joint,
                     turn_about(heading.up, posture[kTurn]) * turn_about(-heading.right, posture[kHinge]));
    pelvis.shift +=
        figure.body.scale() * (posture[kSway] * heading.right + posture[kShift] * heading.forward);
    if (!figure.legs.empty()) {
        // A crouch counts from the height at which no leg is straighter than it was.
        const auto drop = [&pelvis](const TwoBones& leg) {
            return drop_for_span(pelvis * leg.root, leg.tip, (leg.tip - leg.root).norm());
        };
        pelvis.shift.y() -= rounded_max(drop(figure.legs[0].bones), drop(figure.legs[1].bones)) +
                            figure.body.scale() * posture[kCrouch];
    }
    spine_turn =
        from_rotation_vector((posture[kTwist] * figure.pelvis.up - posture[kBend] * figure.pelvis.right +
                              posture[kTilt] * figure.pelvis.forward) /
                             std::max(static_cast<double>(figure.trunk.size()) - 1, 1.0));
    trunk.reserve(figure.trunk.size());
    trunk.push_back(pelvis);
    for (std::size_t i = 1; i < figure.trunk.size(); ++i)
        trunk.push_back(trunk.back() * turned_about(figure.trunk[i].joint, spine_turn));
}

void Stance::place_leg(std::size_t index) {
    // Knees part as the hips sink, and follow them halfway round.
    constexpr double kSplayPerMetre = 0.7;
    const Figure::Leg& leg = figure.legs[index];
    const TwoBones& own = leg.bones;
    const Vec3 hip = trunk.front() * own.root;
    const double span = std::max((own.tip - hip).norm(), 1e-9);
    const Vec3 line = (own.tip - hip) / span;
    const double roll =
        leg.outward * (posture[kSplay + index] + kSplayPerMetre * posture[kCrouch]) - posture[kTurn] / 2;
    const Vec3 hinge = turn_about(line, roll) * (turn_between(own.tip - own.root, line) * own.hinge);
    const double thigh = (own.joint - own.root).squaredNorm();
    const double along = (thigh - (own.tip - own.joint).squaredNorm() + span * span) / (2 * span);
    // Rounded off, since a straight knee moves infinitely fast.
    const double out = std::sqrt(std::max(thigh - along * along, 0.0) + 1e-3 * thigh);
    legs[index] = {hip, hip + along * line, own.tip, hinge};
    legs[index].joint += out * knee_direction(legs[index]);
}

Quat Stance::shoulder_turn(int arm) const {
    const Vec3 outward = direction_or(figure.arms[arm].root - figure.arms[arm].pivot, Vec3::Zero());
    return from_rotation_vector(outward.cross(posture[kShrug + arm] * figure.chest.up +
                                              posture[kThrust + arm] * figure.chest.forward));
}

Vec3 Stance::arm_root(int arm) const {
    const Figure::Arm& own = figure.arms[arm];
    return trunk[own.level] * Vec3(own.pivot + shoulder_turn(arm) * (own.root - own.pivot));
}

double Stance::lean() const {
    return std::max(posture[kHinge] + posture[kBend], 0.0);
}

Quat Stance::hanging_turn(int arm, double share) const {
    const Figure::Arm& own = figure.arms[arm];
    const double spread = posture[kSpread + arm] + 0.12 * lean();
    return turn_about(figure.chest.right, own.idle * share * lean()) *
           turn_about(figure.chest.forward, -own.idle * own.outward * spread);
}

Vec3 Stance::carried(BoneIndex bone, const Vec3& point) const {
    const Skeleton& skeleton = figure.body.skeleton();
    for (std::size_t i = 0; i < figure.legs.size(); ++i) {
        const Leg& leg = figure.body.legs[i];
        if (!skeleton.carries(leg.upper, bone)) continue;
        if (leg.end != kNoBone && skeleton.carries(leg.end, bone)) return point;
        const auto end = skeleton.carries(leg.lower, bone) ? &TwoBones::tip : &TwoBones::root;
        const TwoBones& own = figure.legs[i].bones;
        return legs[i].*end +
               turn_between(own.joint - own.*end, own.hinge, legs[i].joint - legs[i].*end, legs[i].hinge) *
                   (point - own.*end);
    }
    const int level = figure.helpers.level_of(skeleton, bone);
    return level < 0 ? point : trunk[level] * point;
}

Vec3 Stance::target(const Figure::Hand& hand) const {
    Vec3 point = hand.target + hand.correction;
    for (const Figure::Carrier& carrier : hand.carriers)
        point += carrier.share * (carried(carrier.bone, carrier.point) - carrier.point);
    return point;
}

Vec3 Stance::mass_shift() const {
    Vec3 shift = Vec3::Zero();
    for (std::size_t i = 0; i < trunk.size(); ++i) {
        const Figure::Vertebra& own = figure.trunk[i];
        shift += trunk[i].turn * own.moment + own.mass * trunk[i].shift - own.moment;
    }
    for (std::size_t i = 0; i < figure.legs.size(); ++i) {
        const Figure::Leg& own = figure.legs[i];
        shift += own.thigh_mass / 2 * (legs[i].root - own.bones.root) +
                 (own.thigh_mass + own.shin_mass) / 2 * (legs[i].joint - own.bones.joint);
    }
    return shift;
}

void take_posture(const Figure& figure, const Posture& posture, PoseEditor& pose) {
    const Helpers& helpers = figure.helpers;
    const Stance stance(figure, posture);
    const bool helps = posture != Posture{};
    // Children first, since each turn is about the axes from before any of them.
    if (helps) {
        for (int arm = 0; arm < 2; ++arm) {
            let_arm_hang(stance, arm, pose);
            if (helpers.shoulders[arm] != kNoBone &&
                (posture[kShrug + arm] != 0 || posture[kThrust + arm] != 0))
                pose.turn(helpers.shoulders[arm], stance.shoulder_turn(arm));
        }
        const Vec3 look = posture[kLook] * figure.chest.up - posture[kNod] * figure.chest.right;
        for (const BoneIndex bone : helpers.head)
            pose.turn(bone, from_rotation_vector(look / static_cast<double>(helpers.head.size())));
        for (std::size_t i = helpers.trunk.size() - 1; i > 0; --i)
            pose.turn(helpers.trunk[i], stance.spine_turn);
        const Vec3 pelvis = pose.position(helpers.trunk.front());
        pose.turn(helpers.trunk.front(), stance.trunk.front().turn);
        pose.move(helpers.trunk.front(), stance.trunk.front() * pelvis - pelvis);
    }
    for (std::size_t i = 0; i < figure.legs.size(); ++i) {
        const Leg& leg = figure.body.legs[i];
        // A leg that IK only holds at rest is left to its poses once it has any.
        if (!helps && leg.tip(pose).isApprox(stance.legs[i].tip, 1e-9)) continue;
        pose_leg(pose, leg, stance.legs[i], figure.legs[i].foot);
    }
}

}  // namespace animspec::reach
