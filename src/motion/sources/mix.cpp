#include <algorithm>
#include <cmath>
#include <limits>

#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

double lowest_sole(const Body& body, const Pose& pose) {
    const PoseView view(body.skeleton(), pose);
    double lowest = std::numeric_limits<double>::max();
    for (const Leg& leg : body.legs)
        lowest = std::min(lowest, Ground{}.clearance(sole_points(body, leg, view)));
    return lowest;
}

void mix_poses(const Body& body, Pose& pose, const Pose& other, double share) {
    if (share >= 1) pose = other;
    if (share >= 1 || share <= 0) return;
    const bool has_feet = !body.legs.empty() && body.pelvis != kNoBone;
    const double height = has_feet ? std::lerp(lowest_sole(body, pose), lowest_sole(body, other), share) : 0;
    for (std::size_t bone = 0; bone < pose.size(); ++bone) pose[bone] = blend(pose[bone], other[bone], share);
    if (!has_feet) return;
    // Halfway between two bent legs lies a straighter one, which would reach into the ground.
    const double rise = height - lowest_sole(body, pose);
    PoseEditor(body.skeleton(), pose).move(body.pelvis, rise * CharacterSpace::up());
}

}  // namespace

void mix_looks(const Body& body, SourceFrame& frame, const SourceFrame& other, double share) {
    mix_poses(body, frame.pose, other.pose, share);
    frame.face.resize(std::max(frame.face.size(), other.face.size()));
    for (std::size_t morph = 0; morph < frame.face.size(); ++morph)
        frame.face[morph] = std::lerp(frame.face[morph], morph < other.face.size() ? other.face[morph] : 0.0F,
                                      static_cast<float>(share));
}

}  // namespace animspec
