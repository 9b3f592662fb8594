#pragma once

#include "formats/bvh/figure.hpp"

namespace animspec::bvh {

/// Tools that estimate joints from video may leave bones unturned and only move them, or twist a limb in any
/// way that reaches the next joint. This turns such bones as the joints' positions show, and keeps those
/// positions.
void refit_rotations(Capture& capture, const Subject& subject);

}  // namespace animspec::bvh
