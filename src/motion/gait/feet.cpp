// A gait's legs. They are solved after the poses, so that the feet keep to the ground whatever the hips do.
#include <algorithm>
#include <cmath>

#include "motion/stages.hpp"

namespace animspec {
namespace {

/// A leg is never stretched beyond this share of its length, or its knee would snap straight.
constexpr double kStraightest = 0.993;

struct Footfall {
    Vec3 ankle;
    RolledFoot rolled;
};

/// Onto the heel, flat for over half the stance, up onto the ball, and back to the heel in the air.
double roll_in_step(const Gait& gait, double stance_share, double swing_share) {
    const double heel = radians(gait.runs ? 8 : 20);
    const double ball = radians(45);
    if (swing_share > 0) return ball - (ball + heel) * smoothstep((swing_share - 0.1) / 0.8);
    return ball * std::pow(std::max(stance_share - 0.68, 0.0) / 0.32, 1.3) -
           heel * (1 - smoothstep(stance_share / 0.13));
}

Footfall footfall_at(const Program& program, std::size_t index, double phase) {
    const Gait& gait = *program.gait;
    const Leg& leg = program.rig->legs[index];
    const double age = phase - gait.feet[index].landing - std::floor(phase - gait.feet[index].landing);
    const double swing = std::max(age - gait.stance, 0.0) / (1 - gait.stance);
    // The swing is added to the ground's own motion, so that the foot leaves and lands at the ground's pace.
    // A foot that rolls off its ball reaches further behind than ahead.
    const double centre = leg.foot == kNoBone ? 0.5 : 0.47;
    Vec3 spot = horizontal(leg.ankle) +
                gait.direction * gait.stride * (centre * gait.stance - age + smoothstep(swing));
    spot.y() = program.ground.height_at(spot);
    const double rise = std::sin(kPi * swing * (1.35 - 0.35 * swing));
    const double rolls = leg.foot == kNoBone ? 0
                                             : std::max(gait.direction.dot(program.rig->space.forward), 0.0) *
                                                   std::min(1.4 * gait.effort, 1.0);
    const RolledFoot rolled = roll_foot(gait.feet[index].pivots, program.rig->space,
                                        rolls * roll_in_step(gait, age / gait.stance, swing), 0);
    const Vec3 above_spot = (leg.ankle.y() - program.rig->ground) * CharacterSpace::up() + rolled.ankle_shift;
    return {spot + program.ground.tilt() * above_spot +
                gait.step_height * rise * (0.5 + 0.5 * rise) * CharacterSpace::up(),
            rolled};
}

/// One drop for the whole cycle keeps the hips' rise and fall as smooth as it was made.
double drop_for_cycle(const Program& program, const Clip& clip, const std::vector<Moment>& moments,
                      const std::vector<Footfall>& footfalls) {
    const PoseView rest(program.skeleton(), program.skeleton().rest_pose());
    PoseView pose = rest;
    double drop = 0;
    for (std::size_t index = 0; index < program.legs.size(); ++index) {
        const Limb& leg = program.legs[index];
        const double reach = kStraightest * leg.reach(rest);
        for (std::size_t i = 0; i < moments.size() && leg.lower != kNoBone; ++i) {
            pose.look_at(clip.at(moments[i]));
            const Vec3 down = footfalls[i * program.legs.size() + index].ankle - pose.position(leg.upper);
            drop = std::max(
                drop, -down.y() - std::sqrt(std::max(reach * reach - horizontal(down).squaredNorm(), 0.0)));
        }
    }
    return drop;
}

void step_leg(const Program& program, PoseEditor& pose, std::size_t index, const Footfall& footfall) {
    const Skeleton& skeleton = program.skeleton();
    const Leg& leg = program.rig->legs[index];
    // What poses add to the leg itself is set aside, and goes on top of the step.
    std::vector<std::pair<BoneIndex, Quat>> added;
    for (const BoneIndex bone : {leg.upper, leg.lower, leg.foot, leg.toe}) {
        if (bone == kNoBone) continue;
        const bool is_posed = program.named.has(bone, Channel::Rotation) &&
                              !(bone == leg.foot && program.legs[index].end_is_detached);
        if (is_posed)
            added.emplace_back(bone, pose.local(bone).rotation * skeleton[bone].rest.rotation.conjugate());
        if (is_posed) pose.set_local_rotation(bone, skeleton[bone].rest.rotation);
    }
    reach_for(pose, program.legs[index], footfall.ankle);
    const Quat tilt = program.ground.tilt();
    if (leg.foot != kNoBone)
        place_end(pose, program.legs[index],
                  tilt * footfall.rolled.foot_turn * skeleton.rest_world()[leg.foot].rotation);
    if (leg.toe != kNoBone)
        pose.set_world_rotation(leg.toe,
                                tilt * footfall.rolled.toe_turn * skeleton.rest_world()[leg.toe].rotation);
    for (const auto& [bone, turn] : added) pose.set_local_rotation(bone, turn * pose.local(bone).rotation);
}

}  // namespace

void apply_gait_to_legs(const Program& program, Clip& clip) {
    if (!program.gait) return;
    const std::vector<Moment> moments = clip.moments();
    std::vector<Footfall> footfalls;
    footfalls.reserve(moments.size() * program.legs.size());
    for (const Moment moment : moments) {
        const double phase = static_cast<double>(moment.frame % clip.last_frame()) / clip.last_frame();
        for (std::size_t leg = 0; leg < program.legs.size(); ++leg)
            footfalls.push_back(footfall_at(program, leg, phase));
    }
    const double drop = drop_for_cycle(program, clip, moments, footfalls);
    PoseEditor pose(program.skeleton(), clip.poses.front());
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.edit(clip.at(moments[i]));
        pose.move(program.body(), -drop * CharacterSpace::up());
        for (std::size_t leg = 0; leg < program.legs.size(); ++leg)
            step_leg(program, pose, leg, footfalls[i * program.legs.size() + leg]);
    }
}

}  // namespace animspec
