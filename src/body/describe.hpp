#pragma once

#include <string>

#include "body/body.hpp"

namespace animspec {

/// What a positive angle does to a bone, such as "bends forward".
struct TurnWords {
    std::string pitch;
    std::string yaw;
    std::string roll;
};

/// For anatomical axes, from the given neutral pose.
TurnWords describe_turns(const Body& body, BoneIndex bone, NeutralKind neutral);

/// The nearest of "right", "left", "forward", "back", "up" and "down", or two of them for a diagonal.
std::string describe_direction(const CharacterSpace& space, const Vec3& world);

}  // namespace animspec
