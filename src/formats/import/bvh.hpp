#pragma once

#include "formats/import/motion.hpp"

namespace animspec::importing {

/// A BVH states no unit, up axis or ground, so this infers them: it stands on y = 0, in metres.
Motion bvh_motion(const RawScene& scene);

}  // namespace animspec::importing
