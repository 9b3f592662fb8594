#pragma once

#include "formats/bvh/figure.hpp"

namespace animspec::bvh {

/// A T pose on flat feet that faces +Z, worked out from a motion that has Y up.
Pose standing_pose(const Capture& capture, const Figure& figure);

}  // namespace animspec::bvh
