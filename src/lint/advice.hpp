// Help that gives numbers, in the spec's own terms.
#pragma once

#include <array>
#include <functional>

#include "lint/motion.hpp"

namespace animspec::lint {

constexpr std::array<std::string_view, 3> kAngleNames{"pitch", "yaw", "roll"};

/// A bone's angles in degrees, and with the sign that the spec gives to flexion.
Vec3 as_written(const Motion& motion, BoneIndex bone, const Vec3& angles);

/// A bone with some of its keys, such as `"Head": {"yaw": 30}`.
std::string pose_entry(const Motion& motion, BoneIndex bone, const std::vector<std::string>& keys);

struct Advice {
    BoneIndex bone = kNoBone;  ///< The one that must change most.
    std::string words;
};

/// The least easing of some bones' angles at a frame after which the pose `passes`: of one angle if that is
/// enough, and else of them all. Only for a clip that has a spec.
Advice passing_angles(const Motion& motion, const std::vector<BoneIndex>& bones, int frame,
                      const std::function<bool(const PoseView&)>& passes);

/// The words for a bone's posed angles after a further turn, which is a rotation vector in its parent's space
/// and lies near one of its axes. Empty if no pose turns it.
std::string passing_turn(const Motion& motion, BoneIndex bone, int frame, const Vec3& turn);

}  // namespace animspec::lint
