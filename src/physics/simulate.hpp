#pragma once

#include "solve/rigid.hpp"

namespace animspec::physics {

/// A `Simulator` on Bullet, which the first call loads; it throws a `Failure` if it cannot.
/// Any thread may call it, and the same scene gives the same numbers.
RigidMotion simulate(const RigidScene& scene);

}  // namespace animspec::physics
