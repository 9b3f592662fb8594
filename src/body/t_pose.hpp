// A humanoid as VRM has it: a fixed tree of roles that faces +Z, with its arms out and its palms down.
#pragma once

#include <vector>

#include "body/body.hpp"

namespace animspec {

struct TPose {
    struct Joint {
        Role role;
        int parent = -1;
        BoneIndex bone = kNoBone;      ///< None for a joint that VRM requires and the rig lacks.
        Quat turn = Quat::Identity();  ///< From the bone's rest, in the rig's world.
        Vec3 position = Vec3::Zero();  ///< In the rig's world.
    };

    std::vector<Joint> joints;       ///< Depth first, from the hips.
    Vec3 hips_local = Vec3::Zero();  ///< Where the first joint lies in its bone's space.
    Quat facing = Quat::Identity();  ///< From the rig's world to VRM's, about `origin`.
    Vec3 origin = Vec3::Zero();
};

/// Whether it stands upright, with two arms and two legs.
bool is_humanoid(const Body& body);

/// The body must be a humanoid.
TPose t_pose_of(const Body& body);

}  // namespace animspec
