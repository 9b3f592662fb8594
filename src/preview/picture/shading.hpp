#pragma once

#include "preview/picture/stage.hpp"

namespace animspec::preview {

/// Lit from beside the camera, so that every view reads alike. What is under the ground is pale.
void draw_surface(Canvas& canvas, const Stage& stage, const Camera& camera, const PosedSurface& posed);

}  // namespace animspec::preview
