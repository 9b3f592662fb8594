#pragma once

#include <map>

#include "bake/binder.hpp"

namespace animspec {

/// A bone's entry in a pose: pitch, yaw and roll in radians, then location, then scale.
struct PoseEntry {
    KeyCurve<9>::Numbers numbers{0, 0, 0, 0, 0, 0, 1, 1, 1};
    bool has_location = false;
    bool has_scale = false;
    Origin origin;
};

struct BoundPose {
    std::map<BoundBone, PoseEntry> entries;
    bool keys_every_bone = false;  ///< Those without an entry, at neutral.
};

/// Every pose of the spec by name, with `base` and `mirror` applied.
std::map<std::string, BoundPose> bind_pose_table(Binder& binder);

}  // namespace animspec
