#pragma once

#include "support/baked_spec.hpp"

namespace animspec::test {

inline SolePoints sole_of_leg(const BakedSpec& take, std::size_t leg, int frame) {
    return sole_points(*take.rig, take.rig->legs[leg], PoseView(take.rig->skeleton(), take.pose(frame)));
}

inline double height_of_foot(const BakedSpec& take, std::size_t leg, int frame) {
    return take.program.ground.clearance(sole_of_leg(take, leg, frame));
}

/// Checks that a foot moves by `pace` whenever it is down, and returns for how many frames it is.
inline int frames_keeping_pace(const BakedSpec& take, std::size_t leg, const Vec3& pace = Vec3::Zero()) {
    take.pose(0);
    int down = 0;
    for (int frame = 0; frame < take.baked.clip.last_frame(); ++frame) {
        CAPTURE(leg, frame);
        CHECK(height_of_foot(take, leg, frame) > -1e-6);
        if (std::max(height_of_foot(take, leg, frame), height_of_foot(take, leg, frame + 1)) > 1e-6) continue;
        const Vec3 slip =
            take.program.ground.slip(sole_of_leg(take, leg, frame), sole_of_leg(take, leg, frame + 1), pace);
        CHECK(distance(slip, pace) < 1e-3);
        ++down;
    }
    return down;
}

/// The largest change of a bone's velocity, in metres a frame.
inline double largest_jolt(const BakedSpec& take, std::string_view bone) {
    double largest = 0;
    for (int frame = 1; frame < take.baked.clip.last_frame(); ++frame)
        largest = std::max(
            largest, (take.at(bone, frame - 1) - 2 * take.at(bone, frame) + take.at(bone, frame + 1)).norm());
    return largest;
}

}  // namespace animspec::test
