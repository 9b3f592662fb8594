// Lays a hand on the body, by trying the ways that its fingers could point.
#include <algorithm>
#include <limits>

#include "anim/world_turn.hpp"
#include "motion/touch/places.hpp"

namespace animspec {
namespace {

/// How far the hand must move along the patch's normal for its probes just to touch.
double lift_to_touch(const Palm& palm, const Patch& patch, const Placement& hand) {
    // From well inside, since a hull reports only the exits that lie ahead.
    const double sunk = palm.length;
    double lift = -sunk;
    for (const Solid& solid : patch.solids) {
        const Placement inward = solid.inward * hand;
        const Vec3 out = solid.inward.turn * patch.normal;
        for (const Probe& probe : palm.probes) {
            const double exit = solid.part->hull.exit_along(inward * probe.at - sunk * out, out);
            if (exit >= 0) lift = std::max(lift, exit - sunk + probe.radius);
        }
    }
    return lift > -sunk ? lift : 0;
}

struct Try {
    Placement hand;
    double strain = std::numeric_limits<double>::max();
};

/// How far the palm stands off the plane of two that are pressed together.
double proudest_of(const Palm& palm) {
    double proudest = 0;
    for (const Probe& probe : palm.probes)
        proudest = std::max(proudest, (probe.at - palm.centre).dot(palm.facing) + probe.radius);
    return proudest;
}

Placement palm_at(const Palm& palm, const Vec3& point, const Vec3& facing, const Vec3& along) {
    const Quat turn = turn_between(palm.facing, palm.along, facing, along);
    return {turn, point - proudest_of(palm) * facing - turn * palm.centre};
}

}  // namespace

Placement lay_hand(const Body& body, int arm, const Patch& patch, const std::optional<Quat>& turn) {
    constexpr int kSpins = 24;
    const Palm palm = palm_of(body, arm);
    // `slide` moves the contact from the palm toward the fingers, in lengths of the hand.
    const auto placed = [&](const Quat& turned, double slide) {
        return Placement{turned, patch.point - turned * (palm.centre + slide * palm.length * palm.along)};
    };
    const auto lifted = [&](Placement hand) {
        hand.shift += lift_to_touch(palm, patch, hand) * patch.normal;
        return hand;
    };
    if (turn || body.arms[arm].end == kNoBone) return lifted(placed(turn.value_or(Quat::Identity()), 0));

    const ArmStrain strain(body, body.arms[arm], {body.skeleton(), body.standing.pose});
    const auto strain_of = [&](const Placement& hand) {
        const double lacking =
            patch.moves_with_the_shoulder ? shortfall(body, body.arms[arm], hand * palm.wrist) : 0;
        return strain.of_reaching(hand) + 100 * lacking / palm.length;
    };
    const Quat flat = turn_between(palm.facing, -patch.normal);
    Try spun;
    for (int spin = 0; spin < kSpins; ++spin) {
        const Placement hand = placed(turn_about(patch.normal, 2 * kPi * spin / kSpins) * flat, 0);
        if (const double found = strain_of(hand); found < spun.strain) spun = {hand, found};
    }
    // A wrist that cannot lie flat lifts off, and a thumb that sticks out tips the hand away from it.
    Try best;
    const Vec3 lifts_wrist = palm.along.cross(palm.facing);
    const Vec3 lifts_thumb = palm.facing.cross(palm.thumbward);
    for (const double slide : {0.0, 0.2, 0.4, 0.55}) {
        for (const double pitch : {0, 12, 25, 45, 70}) {
            for (const double roll : {0, 15}) {
                const Placement hand =
                    lifted(placed(spun.hand.turn * turn_about(lifts_wrist, radians(pitch)) *
                                      turn_about(lifts_thumb, radians(roll)),
                                  slide));
                const double gap = (hand * palm.centre - patch.point).norm() / palm.length;
                if (const double found = strain_of(hand) + 6 * gap; found < best.strain) best = {hand, found};
            }
        }
    }
    return best.hand;
}

Placement lay_load(const Body& body, int arm, const Patch& patch, const Load& load, const Quat& tilt) {
    const Palm palm = palm_of(body, arm);
    const ArmStrain strain(body, body.arms[arm], {body.skeleton(), body.standing.pose});
    // What is long touches where it is held.
    const Vec3 held = load.grip.inverse() * palm.centre;
    const Vec3 contact = load.grip * Vec3((load.half_size.array() > palm.length).select(held, Vec3::Zero()));
    Try best;
    for (int swivel = -80; swivel <= 80; swivel += 10) {
        const Quat turn = tilt * turn_about(CharacterSpace::up(), radians(swivel)) * load.upright;
        Placement hand{turn, patch.point - turn * contact};
        const Graspable box{hand * load.grip, load.half_size.cwiseMin(palm.length)};
        const double lift = std::max(box.extent(patch.normal), lift_to_touch(palm, patch, hand));
        hand.shift += lift * patch.normal;
        const double found = strain.of_reaching(hand) + 6 * lift / palm.length;
        if (found < best.strain) best = {hand, found};
    }
    return best.hand;
}

Placement palm_to_palm(const Palm& own, const Palm& other) {
    return palm_at(own, other.centre + proudest_of(other) * other.facing, -other.facing, other.along);
}

Placement clapping_hand(const Body& body, int arm) {
    const Limb& limb = body.arms[arm];
    const PoseView standing(body.skeleton(), body.standing.pose);
    const Palm palm = palm_of(body, arm);
    const Vec3 shoulders = (standing.position(limb.upper) + standing.position(body.twin(limb.upper))) / 2;
    const Vec3& forward = body.space.forward;
    const double length = limb.reach(standing);
    Vec3 point = shoulders + length * (0.65 * forward - 0.25 * CharacterSpace::up());
    if (const std::optional<Patch> chest = find_patch(body, {BodyPlace::Chest}, limb))
        point += std::max((chest->point - point).dot(forward) + 0.7 * palm.length, 0.0) * forward;
    return palm_at(palm, point, -outward_of(body, limb), forward + 0.6 * CharacterSpace::up());
}

}  // namespace animspec
