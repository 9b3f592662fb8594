#pragma once

#include "formats/bvh/figure.hpp"

namespace animspec::bvh {

/// Estimates from video often end at the ankle, and leave the foot square to the shin. This lays such a foot
/// flat while it is near the floor. The capture must stand on y = 0.
void flatten_rigid_feet(Capture& capture, const Figure& figure);

}  // namespace animspec::bvh
