#pragma once

#include "motion/bake.hpp"

namespace animspec {

struct GroundContact {
    struct Stated {
        std::size_t leg = 0;
        FrameRange frames;  ///< In a loop, `last` may lie past the seam.
    };

    std::optional<std::vector<Stated>> stated;  ///< Unset when they are to be found in the motion.
    double jump_height = 0;
    bool overlay_moves_pelvis = false;
    bool steps = false;  ///< After the hips.

    void operator()(const Program& program, Baked& baked) const;
};

}  // namespace animspec
