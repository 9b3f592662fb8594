// Each of these binds one pass from its part of the spec, or gives an empty one if the spec does not ask for
// it. bake.cpp lists them in order.
#pragma once

#include "motion/bake.hpp"
#include "motion/binder.hpp"

namespace animspec {

Pass source_pass(Binder& binder);
Pass gait_trunk_pass(Binder& binder);
Pass hand_shapes_pass(Binder& binder);
Pass poses_pass(Binder& binder);
Pass constrain_poses_pass(Binder& binder);
Pass overlays_pass(Binder& binder);
Pass face_poses_pass(Binder& binder);
Pass face_waves_pass(Binder& binder);
Pass blink_pass(Binder& binder);
Pass expressions_pass(Binder& binder);
Pass gait_course_pass(Binder& binder);
Pass lean_pass(Binder& binder);
Pass busy_fingers_pass(Binder& binder);
Pass gait_legs_pass(Binder& binder);
Pass heels_pass(Binder& binder);
Pass ground_contact_pass(Binder& binder);
Pass flight_pass(Binder& binder);
Pass prop_up_pass(Binder& binder);
Pass lift_tails_pass(Binder& binder);
Pass reach_pass(Binder& binder);
Pass targets_pass(Binder& binder);
Pass twists_pass(Binder& binder);
Pass avoid_pass(Binder& binder);
Pass constrain_results_pass(Binder& binder);
Pass misses_pass(Binder& binder);
Pass spring_pass(Binder& binder);
Pass ragdoll_pass(Binder& binder);
Pass twist_bones_pass(Binder& binder);
Pass contacts_pass(Binder& binder);
Pass events_pass(Binder& binder);
Pass root_motion_pass(Binder& binder);
Pass arrive_pass(Binder& binder);
Pass loop_pass(Binder& binder);
Pass velocity_pass(Binder& binder);
Pass ground_offset_pass(Binder& binder);
Pass props_pass(Binder& binder);

/// Keeps each expression from 0 to 1, and turns the eyes for those that look.
void settle_expressions(const Body& body, Clip& clip);

/// Gives `pose` the shapes that `stated` has for its hands.
void shape_hands(const Body& body, const BoundPose& stated, Pose& pose);

void bind_passes(Binder& binder);

/// Reports bones that turn under an unevenly scaled node, which no glTF clip can do without shearing them.
void check_for_shear(const Program& program, const Clip& clip, Diagnostics& diagnostics);

}  // namespace animspec
