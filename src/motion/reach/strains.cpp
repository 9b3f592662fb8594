// The limits that tie several moves together.
#include <algorithm>

#include "motion/reach/figure.hpp"

namespace animspec::reach {
namespace {

// One unit of strain, for what must hold and for what may give.
constexpr double kFirmAngle = radians(1.5);
constexpr double kSoftLength = 0.03;

constexpr double kWithTheHand = 1.3;  // Times the length of an arm.
constexpr double kMostHipFold = radians(125);
constexpr double kMostChestFold = radians(145);
constexpr double kMostKneeBend = radians(135);
constexpr double kMostShinLean = radians(38);

double distance_between_segments(const Vec3& a, const Vec3& a_end, const Vec3& b, const Vec3& b_end) {
    const Vec3 u = a_end - a;
    const Vec3 v = b_end - b;
    const auto share = [](double along, double whole) {
        return std::clamp(along / (whole + 1e-12), 0.0, 1.0);
    };
    double s = share(u.dot(v) * v.dot(a - b) - v.dot(v) * u.dot(a - b), u.cross(v).squaredNorm());
    const double t = share(v.dot(a + s * u - b), v.dot(v));
    s = share(u.dot(b + t * v - a), u.dot(u));
    return (a + s * u - b - t * v).norm();
}

double sinking(const Figure& figure, const Vec3& centre, double radius) {
    return figure.ground.height_at(centre) + radius - centre.y();
}

/// From a straight arm, with its hand, to a leg.
double gap_to_leg(const Stance& stance, int arm, const Vec3& root, const Vec3& line, std::size_t index) {
    const TwoBones& leg = stance.legs[index];
    const Vec3 tip = root + kWithTheHand * line;
    return std::min(distance_between_segments(root, tip, leg.root, leg.joint),
                    distance_between_segments(root, tip, leg.joint, leg.tip)) -
           1.5 * stance.figure.legs[index].radius - stance.figure.arms[arm].radius;
}

}  // namespace

void add_crowding(const Stance& stance, std::vector<double>& strains) {
    constexpr double kShareHung = 0.5;  // By the shoulder and the elbow together.
    const Figure& figure = stance.figure;
    const auto add = [&](int arm, const Vec3& root, const Vec3& line, std::size_t leg, double weight) {
        strains.push_back(-weight * gap_to_leg(stance, arm, root, line, leg) /
                          (kSoftLength * figure.body.scale()));
    };
    for (const Figure::Hand& hand : figure.hands) {
        const Vec3 root = stance.arm_root(hand.arm);
        Vec3 line = stance.target(hand) - root;
        line *= hand.length / std::max(line.norm(), hand.length);
        for (std::size_t leg = 0; leg < figure.legs.size(); ++leg) {
            // A hand that is meant for a leg needs no room from it.
            double weight = hand.weight;
            for (const auto& [bone, share, point] : hand.carriers)
                weight *= figure.body.skeleton().carries(figure.body.legs[leg].upper, bone) ? 1 - share : 1;
            add(hand.arm, root, line, leg, weight);
        }
    }
    for (int index = 0; index < 2; ++index) {
        const Figure::Arm& arm = figure.arms[index];
        if (arm.idle == 0) continue;
        const Vec3 root = stance.arm_root(index);
        const Vec3 line =
            stance.trunk[arm.level].turn * (stance.hanging_turn(index, kShareHung) * (arm.tip - arm.root));
        for (std::size_t leg = 0; leg < figure.legs.size(); ++leg) add(index, root, line, leg, arm.idle);
        strains.push_back(arm.idle * sinking(figure, root + kWithTheHand * line, arm.radius) /
                          (kSoftLength * figure.body.scale()));
    }
}

void add_strains(const Stance& stance, const Vec3& mass_shift, std::vector<double>& strains) {
    const Figure& figure = stance.figure;
    const double firm = kFirmLength * figure.body.scale();
    strains.push_back(sinking(figure, stance.trunk.back() * figure.head, 1.5 * figure.head_radius) / firm);
    strains.push_back(sinking(figure, stance.trunk.front() * figure.trunk.front().joint, figure.seat_radius) /
                      firm);
    for (std::size_t i = 0; i < figure.legs.size(); ++i) {
        const Vec3 thigh = stance.legs[i].joint - stance.legs[i].root;
        const Vec3 shin = stance.legs[i].tip - stance.legs[i].joint;
        const Vec3 back = stance.trunk[stance.trunk.size() / 2].turn * figure.pelvis.up;
        strains.push_back((angle_between(thigh, -back) - kMostChestFold) / kFirmAngle);
        strains.push_back(
            (angle_between(thigh, stance.trunk.front().turn * -figure.pelvis.up) - kMostHipFold) /
            kFirmAngle);
        strains.push_back((angle_between(thigh, shin) - kMostKneeBend) / kFirmAngle);
        strains.push_back((angle_between(shin, -figure.heading.up) - kMostShinLean) / kFirmAngle);
    }
    for (int axis = 0; axis < 2 && !figure.legs.empty(); ++axis) {
        const Interval& support = figure.support[axis];
        const double at = mass_shift.dot(axis == 0 ? figure.heading.right : figure.heading.forward);
        const double margin = (axis == 0 ? 0.1 : 0.2) * (support.high - support.low) - figure.helpers.leeway;
        strains.push_back((at - support.high + margin) / firm);
        strains.push_back((support.low + margin - at) / firm);
    }
}

}  // namespace animspec::reach
