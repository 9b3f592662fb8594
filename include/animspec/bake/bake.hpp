#pragma once

#include <vector>

#include "animspec/bake/program.hpp"

namespace animspec {

/// Frames during which a foot was held on the ground.
struct Stance {
    std::size_t leg = 0;
    FrameRange frames;  ///< In a loop, `last` may lie past the seam.
};

/// A clip, with what its stages found out on the way.
struct Baked {
    Clip clip;
    std::vector<Stance> stances;
};

Baked bake(const Program& program, Diagnostics& diagnostics);

}  // namespace animspec
