#include "motion/bake.hpp"

#include <algorithm>

#include "motion/stages.hpp"

namespace animspec {

Baked bake(const Program& program, Diagnostics& diagnostics, const Simulator& simulator) {
    const std::vector<Clip> overlays = play_overlays(program);
    Baked baked{starting_clip(program, overlays)};
    close_small_gap(program, baked.clip);
    const bool has_detached_feet = std::any_of(program.legs.begin(), program.legs.end(),
                                               [](const Limb& leg) { return leg.end_is_detached; });
    const std::optional<Clip> unposed =
        program.source && has_detached_feet ? std::optional(baked.clip) : std::nullopt;
    apply_gait_to_body(program, baked.clip);
    apply_poses_and_waves(program, baked.clip);
    constrain_poses(program, baked);
    carry_detached_feet(program, unposed, baked.clip);
    apply_overlays(program, overlays, baked.clip);
    apply_leans(program, baked.clip);
    apply_gait_to_legs(program, baked.clip);
    keep_ground_contact(program, baked);
    follow_targets(program, baked);
    share_twists(program, baked.clip);
    constrain_results(program, baked);
    measure_misses(program, baked);
    apply_springs(program, baked.clip);
    apply_ragdoll(program, simulator, baked.clip, diagnostics);
    collect_events(program, baked);
    apply_root_motion(program, baked.clip);
    close_loop(program, baked);
    apply_ground_offset(program, baked.clip);
    check_for_shear(program, baked.clip, diagnostics);
    return baked;
}

}  // namespace animspec
