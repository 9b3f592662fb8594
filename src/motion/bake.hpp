#pragma once

#include <vector>

#include "motion/ground/foot.hpp"
#include "motion/program.hpp"
#include "motion/take.hpp"

namespace animspec {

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

/// A take, with what its passes noted on the way for later ones and for lint.
struct Baked : Take {
    std::optional<Clip> unposed;  ///< The source as it played, if a pass has asked for it to be kept.
    Feet planned_feet;            ///< A gait's, at each frame of its course.
    std::vector<ChainRecord> chains;
    std::vector<Clamp> clamps;
    /// With ground contact, each knee's `hinge_turn` at each frame as posed: IK hides one that bends
    /// backward.
    std::vector<std::vector<double>> posed_knees;
    /// If the clip has been put in place: what takes each frame back over its ground, about the origin.
    std::vector<Place> removed_travel;
    std::vector<Clip> props;     ///< For each of the program's: one bone, in the world.
    Diagnostics refusals;        ///< What a pass could not do, and only the motion could show.
    bool seam_was_open = false;  ///< The loop did not come back to its first pose, and was made to.
};

/// A planned gait that was put in place, as it goes over its ground. Nothing for any other clip.
std::optional<Take> back_on_its_course(const Body& body, const Take& take);

Baked bake(const Program& program, Diagnostics& diagnostics);

}  // namespace animspec
