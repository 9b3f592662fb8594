// What a BVH does not state about its world: its handedness, which way is up, the unit, and where the floor
// is.
#pragma once

#include "formats/bvh/figure.hpp"

namespace animspec::bvh {

/// Whether the axes are left-handed, so that the knees and toes point backward by the joints' own left and
/// right.
bool is_left_handed(const Capture& capture, const Figure& figure);

/// The axis that is up in a figure's motion, which need not be the zero pose's.
Vec3 find_up(const Capture& capture, const Subject& subject);

/// Metres for each of the file's units: a usual unit where one gives a person's size, and else an adult's
/// size.
double find_unit(const Capture& capture, const Subject& subject);

/// Captures from video often hold the hips at the origin. This lowers and raises them to keep a foot on y =
/// 0.
void ground_pinned_hips(Capture& capture, const Figure& figure);

/// The height of the floor, once Y is up.
double find_floor(const Capture& capture, const Subject& subject);

/// Lowers the motion by `floor`, and stands the rest pose on the origin.
void put_on_floor(Capture& capture, const Subject& subject, double floor);

}  // namespace animspec::bvh
