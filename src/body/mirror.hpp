#pragma once

#include "body/body.hpp"

namespace animspec {

/// The pose with left and right swapped.
Pose mirrored(const Body& body, const Pose& pose);

}  // namespace animspec
