// How far the parts of a body go into the ground.
#pragma once

#include "body/ground.hpp"

namespace animspec {

/// In hip heights. What is further under the ground than this was put there on purpose.
constexpr double kMeantSinking = 0.25;

/// The lowest point of a part.
struct Underside {
    Vec3 point;
    double depth = 0;  ///< Negative above the ground.
};

Underside underside_of(const Volume& part, const Placement& placed, const Ground& ground);

/// Soles are judged by their own points, and what is worn on the trunk or dangles from it gives way.
bool must_stay_above_ground(const Volume& part);

/// How deep a part may be and still look as if it lay on the ground.
double depth_of_lying(const Body& body, const Volume& part);

/// Whether a clip's hips keep above the ground. One that swims or climbs out of a pit has no floor there.
bool has_a_floor(const Body& body, const Clip& clip, const Ground& ground);

}  // namespace animspec
