// Chooses how a hand takes hold of a box.
#include <algorithm>
#include <limits>

#include "motion/touch/places.hpp"

namespace animspec {
namespace {

/// What is held lies toward the roots of the fingers.
Vec3 hollow_of(const Palm& palm) {
    return palm.centre + 0.17 * palm.length * palm.along;
}

/// Level, slanting down and straight down, about the prop's own sides.
std::vector<Vec3> facings_for(const Graspable& prop) {
    constexpr int kSides = 8;
    const Vec3 up = CharacterSpace::up();
    const Vec3 front = direction_or(horizontal(prop.place.turn * Vec3::UnitZ()), Vec3::UnitZ());
    std::vector<Vec3> facings{-up};
    for (int side = 0; side < kSides; ++side) {
        const Vec3 level = turn_about(up, 2 * kPi * side / kSides) * front;
        facings.insert(facings.end(), {level, (level - 2 * up).normalized()});
    }
    return facings;
}

/// How far the palm is from the prop, and how much of that the fingers would have to go round.
double awkwardness(const Palm& palm, const Graspable& prop, const Placement& hand) {
    const Vec3 hollow = prop.place.inverse() * (hand * hollow_of(palm));
    const double gap = (hollow.cwiseAbs() - prop.half_size).cwiseMax(0).norm();
    const double girth = prop.extent(hand.turn * palm.along) + prop.extent(hand.turn * palm.facing);
    const double from_handle = across(hand * hollow_of(palm) - prop.handle, hand.turn * palm.facing).norm();
    // A fist closes round the length of a thing, and two hands take it from opposite sides.
    const double along_the_knuckles =
        (prop.place.turn.conjugate() * hand.turn * palm.thumbward).cwiseProduct(prop.half_size).norm() /
        prop.half_size.maxCoeff();
    const double crowding = prop.other_palm.norm() + prop.other_palm.dot(hand.turn * palm.facing);
    return (15 * gap + 4 * girth + 3 * from_handle) / palm.length + 6 * (1 - along_the_knuckles) +
           4 * crowding * crowding;
}

}  // namespace

Placement hand_on(const Palm& palm, const Graspable& prop, const Quat& turn) {
    const Vec3 facing = turn * palm.facing;
    const double to_surface = prop.extent(facing) + (prop.handle - prop.place.shift).dot(facing);
    Placement hand{turn, prop.handle - to_surface * facing - turn * hollow_of(palm)};
    double lowest = std::numeric_limits<double>::max();
    for (const Probe& probe : palm.probes) lowest = std::min(lowest, (hand * probe.at).y() - probe.radius);
    hand.shift.y() += std::max(prop.floor + 0.12 * palm.length - lowest, 0.0);
    return hand;
}

Placement easiest_grasp(const Palm& palm, const Graspable& prop,
                        const std::function<double(const Placement&)>& strain_of) {
    constexpr int kSpins = 16;
    Placement best;
    double least = std::numeric_limits<double>::max();
    for (const Vec3& facing : facings_for(prop)) {
        const Vec3 first =
            direction_or(across(CharacterSpace::up(), facing), prop.place.turn * Vec3::UnitZ());
        const Quat facing_it = turn_between(palm.facing, palm.along, facing, first);
        for (int spin = 0; spin < kSpins; ++spin) {
            const Placement hand =
                hand_on(palm, prop, turn_about(facing, 2 * kPi * spin / kSpins) * facing_it);
            double cost = awkwardness(palm, prop, hand);
            if (cost < least) cost += strain_of(hand);
            if (cost >= least) continue;
            least = cost;
            best = hand;
        }
    }
    return best;
}

Placement place_in_fist(const Palm& palm, const Vec3& half_size, const Vec3& handle) {
    // Its top is on the thumb's side and its front toward the fingers, as a cup or a sword is held.
    const Quat turn = turn_between(Vec3::UnitY(), Vec3::UnitZ(), palm.thumbward, palm.along);
    // A handle that is off the middle is taken to be as slim as the slimmest side.
    const double radius = handle.isZero() ? half_size.x() : std::min(half_size.minCoeff(), 0.1 * palm.length);
    return {turn, hollow_of(palm) + radius * palm.facing - turn * handle};
}

}  // namespace animspec
