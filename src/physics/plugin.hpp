#pragma once

#include "solve/rigid.hpp"

/// All that the plugin exports. Bullet has global state, so only one thread may be inside at a time.
extern "C" [[gnu::visibility("default")]] void animspec_simulate(const animspec::RigidScene& scene,
                                                                 animspec::RigidMotion& motion);
