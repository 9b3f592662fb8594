#include "motion/touch/rehearsal.hpp"

#include <algorithm>

#include "motion/passes.hpp"

namespace animspec {

Pose Rehearsal::at(int frame) {
    const Program& program = binder_.program;
    // Such a program may have a part missing, or too many frames.
    if (binder_.diagnostics.has_errors()) return program.neutral().pose;
    if (!clip_) {
        Baked baked{{Clip(program.neutral().pose, program.last_frame, program.fps, program.loop)}};
        for (const auto bind_pass : {source_pass, poses_pass, overlays_pass}) {
            if (const Pass pass = bind_pass(binder_)) pass(program, baked);
        }
        clip_ = std::move(baked.clip);
    }
    return clip_->pose({std::clamp(frame, 0, program.last_frame)});
}

}  // namespace animspec
