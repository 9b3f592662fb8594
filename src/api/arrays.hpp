#pragma once

#include "anim/math.hpp"
#include "animspec/api/animspec.hpp"

namespace animspec::api {

inline Vector as_array(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline Rotation as_array(const Quat& rotation) {
    return {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
}

}  // namespace animspec::api
