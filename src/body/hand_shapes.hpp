// The shapes that a hand can make, on whatever fingers it has.
#pragma once

#include <vector>

#include "anim/skeleton.hpp"
#include "body/role.hpp"

namespace animspec {

struct Body;

enum class HandShape { Open, Relaxed, Fist, Grip, Point, Pinch };
constexpr int kHandShapeCount = 6;

struct FingerRotation {
    BoneIndex bone = kNoBone;
    Quat rotation = Quat::Identity();  ///< Local, so it holds however the arm is posed.
};

/// The same bones in the same order for every shape, and none on a hand without fingers.
std::vector<FingerRotation> shaped_fingers(const Body& body, Side side, HandShape shape);

}  // namespace animspec
