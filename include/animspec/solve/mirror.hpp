#pragma once

#include "animspec/rig/rig.hpp"

namespace animspec {

/// The pose with left and right swapped.
Pose mirrored(const Rig& rig, const Pose& pose);

}  // namespace animspec
