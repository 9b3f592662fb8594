// The view of a face.
#pragma once

#include "preview/picture/stage.hpp"

namespace animspec::preview {

/// Turns a camera that sees the figure from the front into one that fills its picture with the head. Throws
/// a `Failure` for a rig with none.
void close_in_on_head(const Stage& stage, Camera& camera);

/// A close-up's camera, carried along with its bone.
Camera carried_camera(const Stage& stage, Camera camera, const WorldPose& pose);

}  // namespace animspec::preview
