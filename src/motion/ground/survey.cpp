#include "motion/ground/survey.hpp"

#include "anim/world_turn.hpp"

namespace animspec {
namespace {

PelvisSample sample_pelvis(const Body& body, const WorldPose& neutral, const PoseView& pose) {
    const BoneIndex root = body.skeleton().parent(body.pelvis);
    PelvisSample sample{pose.position(body.pelvis) - neutral[body.pelvis].position,
                        heading_of(turn_since(neutral, pose, body.pelvis))};
    if (root != kNoBone) {
        sample.root.heading = heading_of(turn_since(neutral, pose, root));
        sample.root.shift = horizontal(pose.position(root) - sample.root.apply(neutral[root].position));
    }
    return sample;
}

double knee_gain_of(const Leg& leg, const PoseView& pose) {
    // Nearer to straight than this, the gain is so steep that it says nothing of a real change.
    constexpr double kLeastFlexion = radians(8);
    return leg.lower == kNoBone
               ? 1
               : 0.5 / std::sin(std::max(std::abs(leg.in_world(pose).flexion()), kLeastFlexion) / 2);
}

FootSample sample_foot(const Leg& leg, const PoseView& pose) {
    const Foot foot = foot_in(pose, leg);
    const BoneIndex holder = pose.skeleton().parent(leg.upper);
    const Quat unturn = turn_from_rest(pose, holder).conjugate();
    return {foot,
            pose.skeleton().rest_position(holder) + unturn * (foot.ankle - pose.position(holder)) - leg.ankle,
            leg.end == kNoBone ? Quat::Identity() : unturn * foot.turn, knee_gain_of(leg, pose)};
}

}  // namespace

Survey::Survey(const Body& body, const Neutral& neutral, const Clip& clip, bool is_cyclic)
    : Samples(clip, is_cyclic), feet(body.legs.size()) {
    pelvis.reserve(moments.size());
    for (std::vector<FootSample>& samples : feet) samples.reserve(moments.size());
    PoseView pose(body.skeleton(), clip);
    for (const Moment moment : moments) {
        pose.go_to(moment);
        pelvis.push_back(sample_pelvis(body, neutral.world, pose));
        for (std::size_t leg = 0; leg < feet.size(); ++leg)
            feet[leg].push_back(sample_foot(body.legs[leg], pose));
    }
}

}  // namespace animspec
