// A file without a bind pose rests in whatever frame it was exported at. Retargeting needs it standing.
#pragma once

#include <vector>

#include "body/body.hpp"

namespace animspec {

/// How a rig would stand, squarely and on flat feet.
struct Upright {
    Vec3 forward;
    double hip_height = 1;
    double hips_rise = 0;     ///< From rest.
    std::vector<Quat> turns;  ///< For each bone of the torso and feet, its world turn from rest.
};

bool rests_in_mid_stride(const Body& body);

/// How far a foot rests tilted about the forward axis. Motion capture often rests with its legs wide apart,
/// and its feet tilted with them. A modelled rig spreads its legs less, and stands flat.
double splay_of_foot(const Body& body, Side side);

Upright upright_at_rest(const Body& body);

/// For a rig that rests in mid-stride, from some poses of its motion.
Upright upright_from_motion(const Body& body, const std::vector<Pose>& motion);

}  // namespace animspec
