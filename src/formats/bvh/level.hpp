#pragma once

#include "formats/bvh/figure.hpp"

namespace animspec::bvh {

/// The turn that levels a motion seen by a tilted camera, once Y is roughly up. It is none unless the body
/// and the floor tilt alike: a person may lean, and a ramp may slope, but people on a ramp stand plumb.
Quat find_levelling(const Capture& capture, const Figure& figure);

}  // namespace animspec::bvh
