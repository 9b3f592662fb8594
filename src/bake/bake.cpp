#include "animspec/bake/bake.hpp"

#include "bake/stages.hpp"

namespace animspec {

Baked bake(const Program& program, Diagnostics& diagnostics) {
    Baked baked{neutral_clip(program)};
    apply_poses_and_waves(program, baked.clip);
    constrain_poses(program, baked);
    carry_detached_feet(program, baked.clip);
    keep_ground_contact(program, baked);
    follow_targets(program, baked);
    share_twists(program, baked.clip);
    constrain_results(program, baked);
    measure_misses(program, baked);
    close_loop(program, baked);
    apply_ground_offset(program, baked.clip);
    check_for_shear(program, baked.clip, diagnostics);
    return baked;
}

}  // namespace animspec
