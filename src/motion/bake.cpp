#include "motion/bake.hpp"

#include <array>

#include "motion/passes.hpp"

namespace animspec {
namespace {

constexpr std::array kPasses{
    // The motion to start from, and what the spec adds to it.
    source_pass,
    gait_trunk_pass,
    hand_shapes_pass,  // Fingers' own angles add to a shape.
    poses_pass,
    constrain_poses_pass,  // So that IK starts from what the limits allow.
    face_poses_pass,
    face_waves_pass,
    overlays_pass,
    blink_pass,
    expressions_pass,  // Before any aim, which overrules a look.
    gait_course_pass,
    lean_pass,
    busy_fingers_pass,
    // Feet and hands go where they belong, whatever the trunk does by now.
    gait_legs_pass,
    ground_contact_pass,
    flight_pass,
    heels_pass,
    prop_up_pass,
    reach_pass,
    targets_pass,
    twists_pass,
    avoid_pass,
    constrain_results_pass,
    misses_pass,  // Nothing later bends a chain toward its target.
    // What follows from that motion.
    spring_pass,
    lift_tails_pass,
    ragdoll_pass,
    twist_bones_pass,
    contacts_pass,  // Root motion may take the feet off the ground that they were put on.
    events_pass,
    // The clip as an engine wants it.
    root_motion_pass,
    arrive_pass,
    loop_pass,
    velocity_pass,
    ground_offset_pass,
    props_pass,
};

}  // namespace

void bind_passes(Binder& binder) {
    for (const auto bind_pass : kPasses) {
        if (Pass pass = bind_pass(binder)) binder.program.passes.push_back(std::move(pass));
    }
}

Baked bake(const Program& program, Diagnostics& diagnostics) {
    Baked baked{{Clip(program.neutral().pose, program.last_frame, program.fps, program.loop)}};
    for (const Pass& pass : program.passes) pass(program, baked);
    diagnostics.append(baked.refusals);
    check_for_shear(program, baked.clip, diagnostics);
    return baked;
}

}  // namespace animspec
