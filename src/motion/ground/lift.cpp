// Poses that swing a leg drag its heel or toes along the ground as it leaves and lands. Where the body
// does not need that foot, it is lifted clear.
#include <algorithm>

#include "motion/ground/footing.hpp"

namespace animspec {
namespace {

constexpr double kHighestLift = 0.02;  ///< For hips at 0.95 m.
constexpr double kLiftSlope = 0.5;

bool is_spare(const Footing& footing, std::size_t foot) {
    const auto is_planted = [](const FootGoal& goal) { return goal.held == 1; };
    return !is_planted(footing.feet[foot]) &&
           (footing.airborne > 0 || std::any_of(footing.feet.begin(), footing.feet.end(), is_planted));
}

double sole_travel(const FootGoal& from, const FootGoal& to) {
    const SolePoints before = from.placed_sole();
    const SolePoints after = to.placed_sole();
    return std::max(horizontal(after.points.front() - before.points.front()).norm(),
                    horizontal(after.points.back() - before.points.back()).norm());
}

void lift_foot(const Program& program, const Survey& survey, const Run& swing, std::size_t foot,
               std::vector<Footing>& footings) {
    const auto goal = [&](int i) -> FootGoal& { return footings[survey.wrap(i)].feet[foot]; };
    const auto travel_to = [&](int i) {
        return survey.cyclic || (i > 0 && i < survey.size()) ? sole_travel(goal(i - 1), goal(i)) : 0;
    };
    std::vector<double> travelled{travel_to(swing.first)};
    for (int i = swing.first + 1; i <= swing.last() + 1; ++i)
        travelled.push_back(travelled.back() + travel_to(i));
    for (int k = 0; k < swing.count; ++k) {
        FootGoal& swinging = goal(swing.first + k);
        const double least = std::min(kHighestLift * program.body_scale(),
                                      kLiftSlope * std::min(travelled[k], travelled.back() - travelled[k]));
        swinging.ankle.y() += std::max(least - swinging.clearance, 0.0);
        swinging.clearance = std::max(swinging.clearance, least);
    }
}

}  // namespace

void lift_swinging_feet(const Program& program, const Survey& survey, std::vector<Footing>& footings) {
    for (std::size_t foot = 0; foot < survey.feet.size(); ++foot) {
        std::vector<bool> spare;
        spare.reserve(footings.size());
        for (const Footing& footing : footings) spare.push_back(is_spare(footing, foot));
        for (const Run& swing : survey.runs(spare)) lift_foot(program, survey, swing, foot, footings);
    }
}

}  // namespace animspec
