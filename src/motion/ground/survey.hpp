// What the motion does with the feet, before ground contact changes anything.
#pragma once

#include <vector>

#include "motion/ground/foot.hpp"

namespace animspec {

struct FootSample : Foot {
    // The same foot under a body that stays at neutral: what the leg's own poses do.
    Vec3 own_offset;
    Quat own_turn;
    /// How many times further the knee moves than the ankle, when the leg's span changes.
    double knee_gain = 1;
};

struct PelvisSample {
    Vec3 offset;  ///< From neutral.
    double heading = 0;
    Place root;  ///< Of whatever carries it, about the origin.
};

struct Survey : Samples {
    Survey(const Body& body, const Neutral& neutral, const Clip& clip, bool is_cyclic);

    std::vector<PelvisSample> pelvis;
    std::vector<std::vector<FootSample>> feet;  ///< For each leg and sample.
};

}  // namespace animspec
