#pragma once

#include "formats/import/motion.hpp"

namespace animspec::importing {

/// Each node in the file's world: in its bind pose where a skin gives one, and else as it hangs from its
/// parent.
std::vector<Affine> bind_pose(const RawScene& scene);

/// The scene's bones and clips in metres with Y up, resting in `bound`.
Motion fbx_motion(const RawScene& scene, const std::vector<Affine>& bound);

}  // namespace animspec::importing
