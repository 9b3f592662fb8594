#pragma once

#include <vector>

#include "anim/track.hpp"
#include "animspec/api/animspec.hpp"

namespace animspec::detail {

struct ClipState {
    ClipState(Skeleton rig, Animation keys);

    Skeleton skeleton;
    Animation animation;
    double duration;
    bool loop;
    std::vector<api::Bone> bones;
};

}  // namespace animspec::detail
