#pragma once

#include "body/volumes.hpp"

namespace animspec {

/// Points on a part of a slim person of this body's size, for a rig that has no mesh. In the world, at rest.
std::vector<Vec3> mannequin_flesh(const Body& body, BoneIndex bone, Region region);

}  // namespace animspec
