#pragma once

#include "motion/ground/pins.hpp"

namespace animspec {

/// Where a foot is to be, in world space.
struct FootGoal {
    Vec3 ankle;
    Quat turn;             ///< From rest.
    double clearance = 0;  ///< Of its sole.
    double held = 0;       ///< 1 while it is planted.
    SolePoints sole;       ///< As in `FootSample`.

    SolePoints placed_sole() const { return sole.placed(turn, ankle); }
};

/// Where the body and feet are to be at one moment.
struct Footing {
    double body_rise = 0;  ///< Before any further drop that the legs need to reach their goals.
    double airborne = 0;   ///< From 0 on the ground to 1 in flight.
    std::vector<FootGoal> feet;
};

void lift_swinging_feet(const Program& program, const Survey& survey, std::vector<Footing>& footings);

/// Moves stepping feet along level ground so that they do not skate.
void steady_steps(const Program& program, const Survey& survey, std::vector<Footing>& footings);

/// For each moment of the survey.
std::vector<Footing> plan_footing(const Program& program, const Survey& survey,
                                  const std::vector<Pinning>& pinnings);

}  // namespace animspec
