#pragma once

#include "motion/ground/survey.hpp"

namespace animspec {

/// How a foot is held at one moment: what is added to its pose to bring it to its spot.
struct Hold {
    double weight = 0;          ///< 1 while it is planted, and fading to 0 around that.
    Vec3 shift = Vec3::Zero();  ///< Horizontal.
    Quat turn = Quat::Identity();

    /// A moment at which the foot is planted, and how much of the correction there carries over to this one.
    struct Anchor {
        int index = 0;
        double share = 0;
    };
    std::array<Anchor, 2> anchors;
};

struct Pinning {
    std::vector<Run> stances;
    std::vector<Hold> holds;  ///< For each moment.
};

/// For each foot of the survey, where it is planted, and how it eases in and out of that.
std::vector<Pinning> pin_feet(const Program& program, const Survey& survey);

}  // namespace animspec
