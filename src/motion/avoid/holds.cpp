#include "motion/avoid/holds.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {
namespace {

bool rides_on(const Program& program, const Target& target, const Limb& limb) {
    return std::ranges::any_of(target.paths, [&](const Target::Path& path) {
        return program.skeleton().carries(limb.upper, path.anchor);
    });
}

}  // namespace

const Target* target_of(const Program& program, const Limb& limb) {
    const std::optional<std::size_t> driver = program.rigging.driver_of(program.skeleton(), limb);
    return driver ? &*std::get<Chain>(program.rigging.drivers[*driver]).target : nullptr;
}

double hold_of_hand(const Program& program, const Limb& arm, Moment moment, bool may_part) {
    double hold = 0;
    for (const Limb& other : program.body->arms) {
        const Target* target = target_of(program, other);
        if (target == nullptr) continue;
        const auto controls = target->controls.at(moment);
        const bool joins_hands = std::ranges::any_of(
            program.body->arms, [&](const Limb& any) { return rides_on(program, *target, any); });
        const double firmness = joins_hands && !may_part ? 1
                                : &other == &arm         ? controls[Target::kContact]
                                                         : 0;
        hold = std::max(hold, std::clamp(firmness * controls[Target::kWeight], 0.0, 1.0));
    }
    // The last stretch of the way there is still free enough to bend round the body.
    return std::pow(hold, 12);
}

double hold_of_foot(const Program& program, const Leg& leg, const PoseView& pose) {
    const double height =
        program.ground.clearance(sole_points(*program.body, leg, pose)) / program.body->scale();
    return std::pow(1 - smoothstep((height - 0.015) / 0.03), 4);
}

}  // namespace animspec
