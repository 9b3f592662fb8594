// What makes a reach look like a person's: the range and the effort of each move.
#include <algorithm>
#include <cmath>

#include "motion/reach/figure.hpp"
#include "solve/least_squares.hpp"

namespace animspec::reach {
namespace {

struct Freedom {
    Interval range;  ///< With what the pose has already.
    Interval ease;   ///< How far it goes each way for one unit of effort.
};

constexpr Freedom in_degrees(Interval range, Interval ease) {
    return {{radians(range.low), radians(range.high)}, {radians(ease.low), radians(ease.high)}};
}

// clang-format off
constexpr std::array<Freedom, kMoveCount> kFreedoms{
    Freedom{{-0.2, 0.2}, {-0.06, 0.06}},                                  // kSway
    Freedom{{-0.4, 0.2}, {-0.25, 0.06}},                                  // kShift
    Freedom{{0, 0.7}, {-0.2, 0.22}},                                      // kCrouch
    in_degrees({-8, 80}, {-6, 30}),                                       // kHinge
    in_degrees({-35, 35}, {-16, 16}),                                     // kTurn
    in_degrees({-15, 42}, {-9, 22}),                                      // kBend
    in_degrees({-35, 35}, {-24, 24}),                                     // kTwist
    in_degrees({-28, 28}, {-15, 15}),                                     // kTilt
    in_degrees({-40, 30}, {-1, 1}),                                       // kNod
    in_degrees({-55, 55}, {-1, 1}),                                       // kLook
    in_degrees({-8, 30}, {-12, 30}), in_degrees({-8, 30}, {-12, 30}),     // kShrug
    in_degrees({-15, 22}, {-20, 30}), in_degrees({-15, 22}, {-20, 30}),   // kThrust
    in_degrees({0, 40}, {-60, 60}), in_degrees({0, 40}, {-60, 60}),       // kSpread
    in_degrees({-20, 20}, {-12, 18}), in_degrees({-20, 20}, {-12, 18}),   // kSplay
};
// clang-format on

constexpr double kEasyMassShift = 0.08;

/// Its square grows only in proportion to a large miss, so that what is hopeless does not outweigh the rest.
double yielding(double miss) {
    return miss > 0 ? miss * std::sqrt(2 / (1 + std::sqrt(1 + miss * miss))) : miss;
}

/// 1 for a body that stands on its feet, and 0 for one that must be sitting or lying on something.
double share_standing(const Figure& figure) {
    double outside = 0;
    for (const Interval& support : figure.support) outside = std::max({outside, support.low, -support.high});
    return figure.legs.empty() ? 0 : 1 - smoothstep(outside / (0.15 * figure.body.scale()) - 0.5);
}

/// How far a bent leg lets the hips rise.
double room_to_rise(const Figure& figure) {
    double room = figure.legs.empty() ? 0 : figure.body.hip_height;
    for (const Figure::Leg& leg : figure.legs)
        room = std::min(room, 0.99 * leg.bones.span_at(0) - (leg.bones.tip - leg.bones.root).norm());
    return std::max(room, 0.0) / figure.body.scale();
}

Interval range_of(const Figure& figure, int move) {
    const Helpers& helpers = figure.helpers;
    const Interval& whole = kFreedoms[move].range;
    Interval range{std::min(whole.low - figure.posed[move], 0.0),
                   std::max(whole.high - figure.posed[move], 0.0)};
    if (move == kCrouch) range.low = -room_to_rise(figure);
    double share = 1;
    if (move <= kTurn || move >= kSplay)
        share = move == kHinge && helpers.has_legs ? 1 : share_standing(figure);
    if (move == kTurn && !helpers.may_turn) share = 0;
    if (move >= kBend && move <= kTilt && !helpers.may_bend) share = 0;
    if (move >= kShrug && move < kSpread && helpers.shoulders[(move - kShrug) % 2] == kNoBone) share = 0;
    if (move >= kSpread && move < kSplay && figure.arms[move - kSpread].idle == 0) share = 0;
    return {share * range.low, share * range.high};
}

Posture posture_of(const std::vector<double>& values) {
    Posture posture;
    std::ranges::copy(values, posture.begin());
    return posture;
}

}  // namespace

Posture easiest_posture(const Figure& figure, const std::vector<double>& spans, const Posture& ease,
                        const Posture& start) {
    const double scale = figure.body.scale();
    // What the pose strains already is the animator's affair.
    std::vector<double> allowed;
    const Stance eased(figure, ease);
    const Vec3 easy_shift = eased.mass_shift();
    add_strains(eased, easy_shift, allowed);
    const std::size_t firm_count = allowed.size();
    add_crowding(eased, allowed);
    const auto errors_at = [&](const std::vector<double>& values, std::vector<double>& errors) {
        const Posture posture = posture_of(values);
        const Stance stance(figure, posture);
        const Vec3 shift = stance.mass_shift();
        add_strains(stance, shift, errors);
        add_crowding(stance, errors);
        for (std::size_t i = 0; i < allowed.size(); ++i) {
            const double strain = errors[i] - std::max(allowed[i], 0.0);
            errors[i] = i < firm_count ? strain : yielding(strain);
        }
        for (std::size_t i = 0; i < spans.size(); ++i)
            errors.push_back(yielding((stance.distance(figure.hands[i]) - spans[i]) / (kFirmLength * scale)));
        for (const int axis : {0, 2})
            errors.push_back((shift - easy_shift)[axis] / (kEasyMassShift * scale + figure.helpers.leeway));
        for (int move = 0; move < kMoveCount; ++move) {
            const double change = posture[move] - ease[move];
            errors.push_back(change / (change < 0 ? -kFreedoms[move].ease.low : kFreedoms[move].ease.high));
        }
    };
    std::vector<Unknown> unknowns;
    for (int move = 0; move < kMoveCount; ++move) {
        const Interval range =
            move == kNod || move == kLook ? Interval{ease[move], ease[move]} : range_of(figure, move);
        unknowns.push_back({start[move], range.low, range.high});
    }
    return posture_of(least_squares(unknowns, errors_at, allowed.size() + spans.size()));
}

void watch_the_hands(const Figure& figure, Posture& posture) {
    constexpr double kShareByTheHead = 0.6;  // The eyes do the rest.
    constexpr double kHeadRadius = 0.12;
    constexpr double kFullExcess = 0.1;
    const Stance stance(figure, posture);
    const Placement inward = stance.trunk.back().inverse();
    Vec3 sight = Vec3::Zero();
    for (const Figure::Hand& hand : figure.hands) {
        double own = smoothstep(hand.excess / (kFullExcess * figure.body.scale()));
        for (const auto& carrier : hand.carriers) {
            if (figure.helpers.level_of(figure.body.skeleton(), carrier.bone) > 0) own *= 1 - carrier.share;
        }
        sight += own * direction_or(inward * stance.target(hand) - figure.head, Vec3::Zero());
    }
    // Sines, which unlike angles have no jump behind the head.
    sight /= std::max(sight.norm(), 1.0);
    posture[kNod] = -kShareByTheHead * sight.dot(figure.chest.up) - 0.2 * stance.lean();
    posture[kLook] = -1.4 * kShareByTheHead * sight.dot(figure.chest.right);
    // A huge head has no room to turn.
    const double usual = kHeadRadius * figure.body.scale();
    const double room = std::sqrt(usual / std::max(figure.head_radius, usual));
    for (const int move : {kNod, kLook}) {
        const Interval range = range_of(figure, move);
        posture[move] = room * std::clamp(posture[move], range.low, range.high);
    }
}

}  // namespace animspec::reach
