// Fingers take angles that count from straight, so a shape is the same however they rest. The thumb then
// reaches for a place on them.
#include <algorithm>
#include <array>
#include <cmath>

#include "body/hands/digit.hpp"

namespace animspec {
namespace hands {
namespace {

/// In degrees, at a finger's three joints.
using Curl = std::array<double, 3>;

constexpr Curl kStraight{0, 0, 0};
constexpr Curl kRelaxedIndex{12, 20, 10};
constexpr Curl kRelaxedLittle{24, 36, 18};
constexpr Curl kClenched{85, 100, 60};
constexpr Curl kGripping{55, 68, 38};
constexpr Curl kPinching{42, 48, 24};
constexpr Curl kBesideAPinch{30, 40, 20};

/// Where `falling` comes down to `wanted` between two bounds, or else the nearer bound.
double solve_falling(double low, double high, double wanted, const auto& falling) {
    constexpr int kHalvings = 14;
    for (int i = 0; i < kHalvings && low < high; ++i) {
        const double middle = (low + high) / 2;
        (falling(middle) > wanted ? low : high) = middle;
    }
    return (low + high) / 2;
}

/// The last joint of a finger with fewer than three takes a part of the bend that is missing.
void curl_finger(const Hand& hand, Digit& finger, Curl curl, double share = 1) {
    if (finger.size() < 3) curl[finger.size() - 1] += 0.35 * curl[finger.size()];
    const Vec3 hinge = hand.hinge_of(finger);
    for (int joint = finger.size() - 1; joint >= 0; --joint)
        finger.turn(joint, turn_about(hinge, share * radians(curl[joint]) - hand.curl_of(finger, joint)));
}

/// From the first finger's curl to the last one's. `closing` is how much of their spread they give up.
void curl_fingers(Hand& hand, const Curl& first, const Curl& last, double closing) {
    const double steps = std::max(static_cast<double>(hand.fingers.size()) - 1, 1.0);
    double share = 0;
    for (Digit& finger : hand.fingers) {
        const double spread = signed_angle(hand.along.cross(hand.palm), hand.hinge_of(finger), hand.palm);
        finger.turn(0, turn_about(hand.palm, -closing * spread));
        Curl curl{};
        for (std::size_t i = 0; i < curl.size(); ++i) curl[i] = std::lerp(first[i], last[i], share);
        curl_finger(hand, finger, curl);
        share += 1 / steps;
    }
}

/// The line from a thumb's base to its tip, in the plane that it bends in, with its first bone along x.
Eigen::Vector2d chord_of(const Digit& thumb, double bend) {
    Eigen::Vector2d chord = Eigen::Vector2d::Zero();
    for (int joint = 0; joint < thumb.size(); ++joint)
        chord +=
            thumb.segment(joint).norm() * Eigen::Vector2d(std::cos(joint * bend), std::sin(joint * bend));
    return chord;
}

/// Bends its joints alike, within the bounds, and arches it away from the palm. No bone twists.
void reach_with_thumb(Hand& hand, const Vec3& target, double least_deg, double most_deg) {
    Digit& thumb = *hand.thumb;
    const Vec3 line = target - thumb.points[0];
    const double bend = solve_falling(radians(least_deg), radians(most_deg), line.norm(),
                                      [&thumb](double angle) { return chord_of(thumb, angle).norm(); });
    const Eigen::Vector2d chord = chord_of(thumb, bend);
    const Vec3 ahead = direction_or(line, hand.along);
    const Vec3 arch = direction_or(across(hand.thumbward + 0.4 * hand.palm, ahead), hand.palm);
    for (int joint = 0; joint < thumb.size(); ++joint) {
        const double slant = std::atan2(chord.y(), chord.x()) - joint * bend;
        thumb.turn(joint,
                   turn_between(thumb.segment(joint), std::cos(slant) * ahead + std::sin(slant) * arch));
    }
}

/// Where another digit would lie on the back of a finger's bone, or at a negative height on its pad.
Vec3 over(const Hand& hand, const Digit& finger, int joint, double along, double height = 1.6) {
    joint = std::min(joint, finger.size() - 1);
    const Vec3 back = direction_or(finger.segment(joint).cross(hand.hinge_of(finger)), hand.palm);
    return finger.points[joint] + along * finger.segment(joint) + height * hand.finger_radius() * back;
}

/// Beside the first finger, as long as it can be.
void relax_thumb(Hand& hand) {
    if (!hand.thumb) return;
    Vec3 way = hand.along + 0.35 * hand.thumbward + 0.45 * hand.palm;
    if (!hand.fingers.empty()) {
        const Digit& finger = hand.fingers[0];
        way = finger.points[0] +
              finger.length() * (0.3 * hand.along + 0.3 * hand.thumbward + 0.45 * hand.palm) -
              hand.thumb->points[0];
    }
    reach_with_thumb(hand, hand.thumb->points[0] + way, 14, 14);
}

/// Over the middle bones of the clenched fingers from `first` on.
void lock_thumb(Hand& hand, std::size_t first) {
    if (!hand.thumb || first >= hand.fingers.size()) return relax_thumb(hand);
    const Digit& next = hand.fingers[std::min<std::size_t>(1, hand.fingers.size() - 1)];
    reach_with_thumb(hand, 0.3 * over(hand, hand.fingers[first], 1, 0.5) + 0.7 * over(hand, next, 1, 0.5), 10,
                     65);
}

/// The first finger curls until a thumb that is bent at ease can reach its pad.
void pinch(Hand& hand) {
    curl_fingers(hand, kBesideAPinch, kBesideAPinch, 0.3);
    if (hand.fingers.empty()) return relax_thumb(hand);
    Digit& finger = hand.fingers[0];
    if (!hand.thumb) return curl_finger(hand, finger, kPinching);
    const auto pad_at = [&](double share) {
        curl_finger(hand, finger, kPinching, share);
        return over(hand, finger, 2, 1, -0.9);
    };
    const double share =
        solve_falling(0.4, 1.9, chord_of(*hand.thumb, radians(18)).norm(),
                      [&](double tried) { return (pad_at(tried) - hand.thumb->points[0]).norm(); });
    reach_with_thumb(hand, pad_at(share), 0, 65);
}

/// A hand is open as it was modelled, unless that is more closed than a relaxed one.
void open(Hand& hand) {
    double excess = 0;
    for (const Digit& finger : hand.fingers) {
        for (int joint = 0; joint < finger.size(); ++joint)
            excess += hand.curl_of(finger, joint) - radians(kRelaxedLittle[joint]);
    }
    if (excess <= 0) return;
    curl_fingers(hand, kStraight, kStraight, 0);
    if (hand.thumb)
        reach_with_thumb(hand, hand.thumb->points[0] + hand.along + 0.8 * hand.thumbward + 0.2 * hand.palm, 0,
                         0);
}

void make_shape(Hand& hand, HandShape shape) {
    switch (shape) {
        case HandShape::Open:
            return open(hand);
        case HandShape::Relaxed:
            curl_fingers(hand, kRelaxedIndex, kRelaxedLittle, 0.4);
            return relax_thumb(hand);
        case HandShape::Fist:
            curl_fingers(hand, kClenched, kClenched, 1);
            return lock_thumb(hand, 0);
        case HandShape::Grip:
            curl_fingers(hand, kGripping, kGripping, 0.8);
            if (!hand.thumb || hand.fingers.empty()) return relax_thumb(hand);
            return reach_with_thumb(hand, over(hand, hand.fingers[0], 2, 0.8), 20, 50);
        case HandShape::Point:
            curl_fingers(hand, kClenched, kClenched, 1);
            if (!hand.fingers.empty()) curl_finger(hand, hand.fingers[0], kStraight);
            return lock_thumb(hand, 1);
        case HandShape::Pinch:
            return pinch(hand);
    }
}

}  // namespace
}  // namespace hands

std::vector<FingerRotation> shaped_fingers(const Body& body, Side side, HandShape shape) {
    // Every rig is relaxed once, and that needs no exact fingertips.
    hands::Hand hand = hands::hand_at_rest(body, side, shape != HandShape::Relaxed);
    hands::make_shape(hand, shape);
    return hands::local_rotations(body.skeleton(), hand);
}

}  // namespace animspec
