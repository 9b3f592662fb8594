// What a person's leg does in a stride, drawn from the usual figures of gait laboratories. Angles are
// radians. `running` goes from 0 for a walk to 1 for a run, and `share` from 0 to 1 through the stance or the
// swing.
#pragma once

#include "anim/math.hpp"

namespace animspec {

/// The knee gives as the weight comes on, and straightens for the push.
double standing_knee(double running, double share);

/// `speed` is in units of the legs' own.
double swinging_knee(double running, double speed, double share);

/// How far the foot is drawn up toward the shin.
double swinging_ankle(double running, double share);

// A `step` is [right, forward, up] in lengths of the leg, from one of a foot's spots to its next.

/// The roll that is left from the landing of a step: on the heel, or on the ball when going backward.
double landing_roll(double running, const Vec3& step, double share);

/// The push from the ankle before a step.
double heel_rise(double running, const Vec3& step, double share);

/// A foot that is left this many legs behind goes up on its ball, whenever it is due to lift.
double heel_rise_behind(double behind);

/// The height of a runner over that at landing. Each foot pushes with half a sine, and gravity does the rest.
/// `share` goes through one step, of which a foot is down for `down`.
double bounce(double step_seconds, double down, double share);

}  // namespace animspec
