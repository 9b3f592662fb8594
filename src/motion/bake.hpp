#pragma once

#include <vector>

#include "motion/program.hpp"
#include "solve/rigid.hpp"

namespace animspec {

/// Frames during which a foot was held on the ground.
struct Stance {
    std::size_t leg = 0;
    FrameRange frames;  ///< In a loop, `last` may lie past the seam.
};

/// What a chain was asked to do at each frame.
struct ChainRecord {
    struct Frame {
        Vec3 target;  ///< In world space.
        double weight = 0;
        double miss = 0;  ///< Metres from the tip to the target.
    };

    std::size_t driver = 0;  ///< Among the program's drivers.
    std::vector<Frame> frames;
};

/// What a constraint took off a bone's pose at each frame.
struct Clamp {
    BoneIndex bone = kNoBone;
    std::vector<double> lost_deg;
};

/// A clip, with what its stages found out on the way.
struct Baked {
    Clip clip;
    std::vector<Stance> stances;
    std::vector<ChainRecord> chains;
    std::vector<Clamp> clamps;
    std::vector<Event> events;  ///< The spec's own, and footsteps, in order.
    /// With ground contact, each knee's `hinge_turn` at each frame as posed: IK hides one that bends
    /// backward.
    std::vector<std::vector<double>> posed_knees;
    bool seam_was_open = false;  ///< The loop did not come back to its first pose, and was made to.
};

/// Only a ragdoll needs `simulator`.
Baked bake(const Program& program, Diagnostics& diagnostics, const Simulator& simulator = {});

}  // namespace animspec
