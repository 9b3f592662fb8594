#pragma once

#include "body/rig.hpp"

namespace animspec {

/// The pose with left and right swapped.
Pose mirrored(const Rig& rig, const Pose& pose);

}  // namespace animspec
