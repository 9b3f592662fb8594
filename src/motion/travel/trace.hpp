// The one test for travel, and what moves a pose along a trajectory.
#pragma once

#include "body/body.hpp"
#include "motion/take.hpp"

namespace animspec {

/// Reads from a clip whether it travels, and where.
Trajectory trace(const Body& body, const Clip& clip);

/// The same for a clip that has only the bones down to the body's centre, beside its whole end poses.
Trajectory trace(const Body& body, const Clip& centre, const Pose& first, const Pose& last);

/// Where the body's centre goes on level ground, less its stance and its sway, whether that is far or not.
std::vector<Place> path_without_sway(const Body& body, const Clip& clip, const std::vector<Moment>& moments);

/// The bone that is given travel that animspec plans.
inline BoneIndex carrier_of(const Body& body) {
    return body.root != kNoBone ? body.root : body.pelvis;
}

/// Moves `carrier`, and any foot that does not hang from it.
void move_rigidly(const Body& body, BoneIndex carrier, const Place& place, PoseEditor& pose);
Pose moved_rigidly(const Body& body, BoneIndex carrier, const Place& place, Pose pose);

}  // namespace animspec
